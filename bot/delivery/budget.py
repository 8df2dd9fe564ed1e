"""How soon a chat may be written to. Telegram allows a group 20 sends and edits in any minute."""

from enum import IntEnum

GROUP_CALLS, GROUP_WINDOW = 20, 60.0
PRIVATE_CALLS, PRIVATE_WINDOW = 3, 3.0
# Our clock and Telegram's never agree exactly.
MARGIN = 0.05
RESERVED_FOR_CARDS = 4
NOTICES_A_WINDOW = 6
SHORTEST_GAP, LONGEST_GAP = 1.0, 3.5
JOIN_GAP = 5.0


class Pace(IntEnum):
    """From most to least urgent."""

    AT_ONCE = 0
    MARK = 1
    JOIN = 2
    NOTICE = 3


class Budget:
    __slots__ = ("_calls", "_notices", "_private")

    def __init__(self, *, private: bool) -> None:
        self._private = private
        self._calls: list[float] = []
        self._notices: list[float] = []

    def spend(self, now: float, pace: Pace) -> None:
        """`now` is when the reply came: Telegram counted the call no later than that."""
        self._calls = [*self._calls[1 - GROUP_CALLS :], now]
        if pace is Pace.NOTICE:
            self._notices = [*self._notices[1 - NOTICES_A_WINDOW :], now]

    def ready_at(self, pace: Pace, now: float) -> float:
        if not self._calls:
            return now
        if self._private:
            spare = pace is not Pace.AT_ONCE
            return _slot(self._calls, PRIVATE_CALLS - spare, PRIVATE_WINDOW)
        if pace is Pace.AT_ONCE:
            return _slot(self._calls, GROUP_CALLS, GROUP_WINDOW)
        unreserved = GROUP_CALLS - RESERVED_FOR_CARDS
        slot = _slot(self._calls, unreserved, GROUP_WINDOW)
        if pace is Pace.NOTICE:
            return max(slot, _slot(self._notices, NOTICES_A_WINDOW, GROUP_WINDOW))
        fullness = min(1.0, sum(call > now - GROUP_WINDOW for call in self._calls) / unreserved)
        gap = JOIN_GAP if pace is Pace.JOIN else SHORTEST_GAP + (LONGEST_GAP - SHORTEST_GAP) * fullness
        return max(slot, self._calls[-1] + gap)


def _slot(calls: list[float], limit: int, window: float) -> float:
    """When fewer than `limit` of the calls will lie within the window."""
    return calls[-limit] + window + MARGIN if len(calls) >= limit else 0.0
