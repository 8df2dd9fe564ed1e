"""A game's state as versioned JSON. A version that was ever stored must keep loading.

Fields at their defaults are left out, so changing a default needs a new version too.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Protocol

from pydantic import TypeAdapter

from bot.catalog import ByGame
from bot.catalog import Game as Game

# By the version that each upgrades from. It changes the parsed JSON in place.
Upgrades = Mapping[int, Callable[[dict[str, Any]], None]]


class State(Protocol):
    """All that shared code knows of a game."""

    @property
    def step(self) -> int: ...

    @property
    def over(self) -> bool: ...

    @property
    def people(self) -> frozenset[int]:
        """The user ids of everyone of whom it holds anything."""

    def is_abandoned(self, idle_seconds: float) -> bool: ...


VERSIONS = ByGame[int]("version")
_TYPES = ByGame[type[State]]("state")
_UPGRADES = ByGame[Upgrades]("upgrades")


@cache
def _adapter(game: Game) -> TypeAdapter[Any]:
    return TypeAdapter(_TYPES[game])


def dump(game: Game, state: State) -> str:
    return _adapter(game).dump_json(state, exclude_defaults=True).decode()


def load(game: Game, version: int, text: str) -> Any:
    if version == VERSIONS[game]:
        return _adapter(game).validate_json(text)
    if version > VERSIONS[game]:
        raise ValueError(f"unknown state version {version}")
    state = json.loads(text)
    for older in range(version, VERSIONS[game]):
        _UPGRADES[game][older](state)
    return _adapter(game).validate_python(state)
