"""A match's one panel: a pure function of its state."""

from typing import Any

from bot.keyboards.callback import NEVER, Buttons
from bot.storage.matches import Match, Status
from bot.storage.states import Game
from bot.views import chat
from bot.views.never import board
from bot.views.screen import Screen

CODES = {Game.NEVER: NEVER}
_PANELS = {Game.NEVER: board.panel}


def buttons(match: Match[Any]) -> Buttons:
    return Buttons(CODES[match.game], match.id, match.state.step)


def panel(match: Match[Any]) -> Screen:
    if match.status is Status.DROPPED:
        return chat.dropped(match.game)
    return _PANELS[match.game](buttons(match), match.state)
