"""How a panel's newest screen gets into the chat. A pure decision: the courier makes the call."""

from enum import Enum, auto

from bot.delivery.panel import Panel
from bot.views.screen import Screen

# By now the panel has scrolled out of sight, so its next card comes as a new message.
PANEL_SCROLLS_AWAY = 60.0


class Showing(Enum):
    SEND = auto()
    EDIT = auto()
    # The message holds this screen already.
    KEEP = auto()
    # The game has ended, and there is no message to say so in.
    WRITE_OFF = auto()


def fingerprint(screen: Screen) -> int:
    return hash((screen.text, str(screen.keyboard)))


def choose_showing(panel: Panel, screen: Screen, chat_id: int, now: float, *, is_summons: bool) -> Showing:
    match = panel.match
    assert match is not None
    if not match.live and not panel.has_message_in(chat_id):
        return Showing.WRITE_OFF
    has_scrolled_away = (
        screen.follows_chat
        and match.state.step != panel.shown.step
        and now - panel.shown.sent_at > PANEL_SCROLLS_AWAY
    )
    if match.live and (is_summons or has_scrolled_away or panel.must_move(chat_id)):
        return Showing.SEND
    return Showing.KEEP if fingerprint(screen) == panel.contents else Showing.EDIT
