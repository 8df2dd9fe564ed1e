"""A game's state as versioned JSON. A version that was ever stored must keep loading.

Fields at their defaults are left out, so changing a default needs a new version too.
"""

import json
from enum import StrEnum
from typing import Any, Protocol

from pydantic import TypeAdapter

from bot.games.never.state import Never
from bot.games.story.state import Story


class Game(StrEnum):
    NEVER = "never"
    STORY = "story"


class State(Protocol):
    """All that shared code knows of a game."""

    @property
    def step(self) -> int: ...

    @property
    def over(self) -> bool: ...

    def is_abandoned(self, idle_seconds: float) -> bool: ...


_ADAPTERS: dict[Game, TypeAdapter[Any]] = {Game.NEVER: TypeAdapter(Never), Game.STORY: TypeAdapter(Story)}
VERSIONS = {Game.NEVER: 2, Game.STORY: 1}


def dump(game: Game, state: State) -> str:
    return _ADAPTERS[game].dump_json(state, exclude_defaults=True).decode()


def load(game: Game, version: int, text: str) -> Any:
    if version == VERSIONS[game]:
        return _ADAPTERS[game].validate_json(text)
    if version > VERSIONS[game]:
        raise ValueError(f"unknown state version {version}")
    state = json.loads(text)
    for older in range(version, VERSIONS[game]):
        _UPGRADES[game, older](state)
    return _ADAPTERS[game].validate_python(state)


def _add_counts(match: dict[str, Any]) -> None:
    """Version 2 keeps counts beside the marks, so that they survive «Скрыть ответы»."""
    counted = [played for played in match.get("history", ()) if not played.get("swapped")]
    for played in counted:
        played["marks"] = len(played.get("marked", ()))
    for seat in match.get("seats", ()):
        seat["marks"] = sum(seat["id"] in played.get("marked", ()) for played in counted)
        seat["cards"] = seat.get("out_on") or len(counted)
    if match.get("phase") in ("play", "over"):
        match["starters"] = len(match["seats"])


_UPGRADES = {(Game.NEVER, 1): _add_counts}
