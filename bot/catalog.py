"""The one list of games. Shared code names no game: it asks for the descriptor.

A descriptor is `GAME` in `bot/handlers/<name>/__init__.py`. It is looked up by name, as a plug-in is, so
that the layers below the handlers can read their part of it without importing them.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")


class Game(StrEnum):
    """The values are stored with matches, and sit in buttons."""

    NEVER = "never"
    STORY = "story"


@cache
def descriptor(game: Game) -> Any:
    return import_module(f"bot.handlers.{game}").GAME


class ByGame(Mapping[Game, T]):
    """One field of every descriptor."""

    def __init__(self, field: str) -> None:
        self._field = field

    def __getitem__(self, game: Game) -> T:
        value: T = getattr(descriptor(game), self._field)
        return value

    def __iter__(self) -> Iterator[Game]:
        return iter(Game)

    def __len__(self) -> int:
        return len(Game)
