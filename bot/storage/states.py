"""A game's state as versioned JSON. A version that was ever stored must keep loading."""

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
VERSIONS = {Game.NEVER: 1, Game.STORY: 1}


def dump(game: Game, state: State) -> str:
    return _ADAPTERS[game].dump_json(state, exclude_defaults=True).decode()


def load(game: Game, version: int, text: str) -> Any:
    if version != VERSIONS[game]:
        raise ValueError(f"unknown state version {version}")
    return _ADAPTERS[game].validate_json(text)
