"""Which buttons are new in their places. A second tap lands on whatever has taken the first one's place."""

import math
from collections.abc import Iterable

from bot.keyboards.callback import Keyboard

_WORTH_KNOWING_FOR = 5.0

# Hashes of each button's data with its place.
Layout = frozenset[int]


def _placed(keyboard: Keyboard) -> dict[int, str]:
    # Counted from the bottom: a keyboard hangs from the end of the chat, whatever text is above it.
    return {
        hash((data, height, column, len(row))): data
        for height, row in enumerate(reversed(keyboard))
        for column, button in enumerate(row)
        if (data := button.get("callback_data"))
    }


def layout_of(keyboard: Keyboard) -> Layout:
    return frozenset(_placed(keyboard))


def newly_placed(keyboard: Keyboard, before: Layout = frozenset()) -> list[str]:
    return [data for place, data in _placed(keyboard).items() if place not in before]


class FreshButtons:
    def __init__(self) -> None:
        self._since: dict[str, float] = {}

    def appear(self, buttons: Iterable[str], now: float) -> None:
        """Told before a call and again after it, because a press can outrun the reply."""
        recent = {data: at for data, at in self._since.items() if at > now - _WORTH_KNOWING_FOR}
        self._since = recent | dict.fromkeys(buttons, now)

    def age_of(self, data: str, now: float) -> float:
        return now - self._since.get(data, -math.inf)
