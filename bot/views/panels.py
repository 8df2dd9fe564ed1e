"""A match's one panel: a pure function of its state."""

from collections.abc import Callable
from typing import Any

from bot.keyboards.callback import NEVER, STORY, Buttons
from bot.storage.matches import Match, Status
from bot.storage.states import Game
from bot.views import chat
from bot.views.never import board
from bot.views.screen import Screen
from bot.views.story import panel as story

CODES = {Game.NEVER: NEVER, Game.STORY: STORY}
_PANELS: dict[Game, Callable[[Buttons, Any], Screen]] = {Game.NEVER: board.panel, Game.STORY: story.panel}


def buttons(match: Match[Any]) -> Buttons:
    return Buttons(CODES[match.game], match.id, match.state.step)


def panel(match: Match[Any]) -> Screen:
    if match.status is Status.DROPPED:
        return chat.dropped(match.game)
    return _PANELS[match.game](buttons(match), match.state)
