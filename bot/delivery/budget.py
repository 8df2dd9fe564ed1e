"""How soon a chat may be written to. Telegram allows a group 20 sends and edits in any minute.

A mark is shown at once while calls are plentiful. As they run short it waits a moment for others to share
its edit. That wait runs from the oldest unshown mark, so none waits longer unless the window is full.
"""

from enum import IntEnum

GROUP_CALLS, GROUP_WINDOW = 20, 60.0
PRIVATE_CALLS, PRIVATE_WINDOW = 3, 3.0
# Our clock and Telegram's never agree exactly.
MARGIN = 0.05
NOTICES_A_WINDOW = 5
# While two games share a chat, so that leafing through one's menus cannot freeze the other.
SHARED_SCREENS_A_WINDOW = 8
PROMPT_GAP, MARK_GAP, JOIN_GAP = 1.5, 1.0, 5.0
# With this many calls spent in the window, marks wait a little; with more changes than calls, longer.
FILLING_UP, SHORT_WAIT, LONG_WAIT = 6, 1.7, 3.7


class Pace(IntEnum):
    """From most to least urgent."""

    # Cards, rolls and results.
    AT_ONCE = 0
    # Any other new screen.
    SCREEN = 1
    # The same screen, but someone is waiting to see it change: a drawer, or the last answer to a card.
    PROMPT = 2
    MARK = 3
    JOIN = 4
    NOTICE = 5


_LEFT_FOR_CARDS = {
    Pace.AT_ONCE: 0,
    Pace.SCREEN: 2,
    Pace.PROMPT: 2,
    Pace.MARK: 3,
    Pace.JOIN: 4,
    Pace.NOTICE: 3,
}


class Budget:
    __slots__ = ("_calls", "_changes", "_next_prompt", "_notices", "_private", "_screens")

    def __init__(self, *, private: bool) -> None:
        self._private = private
        self._calls: list[float] = []
        self._changes: list[float] = []
        self._notices: list[float] = []
        self._next_prompt = 0.0
        self._screens: list[float] = []

    def note_change(self, now: float) -> None:
        self._changes = [*self._changes[-GROUP_CALLS:], now]

    def spend(self, now: float, pace: Pace) -> None:
        """`now` is when the reply came: Telegram counted the call no later than that."""
        self._calls = [*self._calls[1 - GROUP_CALLS :], now]
        if pace is Pace.NOTICE:
            self._notices = [*self._notices[1 - NOTICES_A_WINDOW :], now]
        elif pace is Pace.PROMPT:
            self._next_prompt = now + PROMPT_GAP
        elif pace is Pace.SCREEN:
            self._screens = [*self._screens[1 - SHARED_SCREENS_A_WINDOW :], now]

    def next_shared_screen(self) -> float:
        return 0.0 if self._private else _slot(self._screens, SHARED_SCREENS_A_WINDOW, GROUP_WINDOW)

    def ready_at(self, pace: Pace, owed_since: float) -> float:
        if not self._calls:
            return 0.0
        if self._private:
            return _slot(self._calls, PRIVATE_CALLS - (pace > Pace.PROMPT), PRIVATE_WINDOW)
        slot = _slot(self._calls, GROUP_CALLS - _LEFT_FOR_CARDS[pace], GROUP_WINDOW)
        if pace is Pace.NOTICE:
            return max(slot, _slot(self._notices, NOTICES_A_WINDOW, GROUP_WINDOW))
        if pace is Pace.PROMPT:
            return max(slot, self._next_prompt)
        if pace is Pace.JOIN:
            return max(slot, self._calls[-1] + JOIN_GAP)
        if pace is Pace.MARK:
            return max(slot, self._calls[-1] + MARK_GAP, owed_since + self._wait_for_company(owed_since))
        return slot

    def _wait_for_company(self, now: float) -> float:
        if _slot(self._changes, GROUP_CALLS + 1, GROUP_WINDOW) > now:
            return LONG_WAIT
        return SHORT_WAIT if _slot(self._calls, FILLING_UP, GROUP_WINDOW) > now else 0.0


def _slot(times: list[float], limit: int, window: float) -> float:
    """When fewer than `limit` of the times will lie within the window."""
    return times[-limit] + window + MARGIN if len(times) >= limit else 0.0
