"""All that the shared code knows of a game."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from aiogram import Router

from bot.handlers.context import GameHandlers
from bot.keyboards.callback import Buttons
from bot.matches import Turn
from bot.storage.matches import Table
from bot.storage.states import State, Upgrades
from bot.views.screen import Screen


@dataclass(frozen=True, kw_only=True)
class Descriptor:
    state: type[State]
    version: int
    upgrades: Upgrades = field(default_factory=dict)
    # The letter that its buttons begin with.
    code: str
    title: str
    command: str
    in_the_menu: str
    blurb: str
    panel: Callable[[Buttons, Any], Screen]
    # The state with numbers in place of all that people have typed or are called.
    without_names: Callable[[Any], Any]
    # Given the name that commands must carry there.
    rules: Callable[[str | None], Screen]
    # Answers /itogi where this game ended last.
    recap: Callable[[Turn, Table], Awaitable[None]] | None = None
    # Whether a finished match has anything for `recap` to tell.
    is_worth_recap: Callable[[Any], bool] = lambda _: True
    handlers: GameHandlers
    # Adds handlers of its own, for what happens outside any match.
    register: Callable[[Router], None] | None = None
