"""A match's one panel: a pure function of its state."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.catalog import ByGame
from bot.keyboards.callback import Buttons
from bot.storage.matches import Match, Status
from bot.views import chat
from bot.views.plainly import plainly
from bot.views.screen import Screen

CODES = ByGame[str]("code")
_PANELS = ByGame[Callable[[Buttons, Any], Screen]]("panel")
_WITHOUT_NAMES = ByGame[Callable[[Any], Any]]("without_names")


def buttons(match: Match[Any]) -> Buttons:
    return Buttons(CODES[match.game], match.id, match.state.step)


def panel(match: Match[Any]) -> Screen:
    if match.status is Status.DROPPED:
        return chat.dropped(match.game)
    return _PANELS[match.game](buttons(match), match.state)


def stand_ins(match: Match[Any]) -> list[Screen]:
    """For a panel that Telegram refuses: plain, then with numbers for names, then only an apology."""
    nameless = replace(match, state=_WITHOUT_NAMES[match.game](match.state))
    return [plainly(panel(match)), plainly(panel(nameless)), chat.cannot_show(match.game)]
