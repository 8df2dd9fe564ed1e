"""What to call each seat."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.never.state import SET_UP, Never, Seat
from bot.keyboards.never import wide_tiles
from bot.views.names import FULL_BUTTON, HALF_BUTTON, THIRD_BUTTON, labels
from bot.views.russian import listed

# In ems, each with its space.
_DOT, _HAND, _CROSS, _OUT_OF_PLAY = 0.92, 1.55, 1.1, 5.0
# Five dots and a hand leave half a row two letters, and numbering all who share those would be noise.
_FEWEST_TO_COMPARE = 3.7


def without_names(match: Never) -> Never:
    seats = (
        seat if seat.nameless else replace(seat, name=f"Игрок {place}")
        for place, seat in enumerate(match.seats, 1)
    )
    return replace(match, seats=tuple(seats), changes=())


class Company:
    def __init__(self, match: Never) -> None:
        self._match = match
        names = [
            f"Игрок {place}" if seat.nameless else seat.name for place, seat in enumerate(match.seats, 1)
        ]
        if match.phase in SET_UP:
            narrowest = THIRD_BUTTON - _CROSS
        else:
            on_a_marked_tile = self._tile_width(len(match.seats) - 1) - _DOT * match.lives - _HAND
            narrowest = min(max(on_a_marked_tile, _FEWEST_TO_COMPARE), HALF_BUTTON - _CROSS)
        self.labels = {
            seat.id: label for seat, label in zip(match.seats, labels(names, narrowest), strict=True)
        }

    def _tile_width(self, place: int) -> float:
        return FULL_BUTTON if place < wide_tiles(self._match) else HALF_BUTTON

    def on_crosses(self) -> dict[int, str]:
        width = THIRD_BUTTON if self._match.phase in SET_UP else HALF_BUTTON
        return {seat_id: label.within(width - _CROSS) for seat_id, label in self.labels.items()}

    def on_tiles(self) -> dict[int, str]:
        """The name gives way, never the dots."""
        match, names = self._match, {}
        for place, seat in enumerate(match.seats):
            taken = _DOT * match.lives + _HAND * (seat.id in match.marked) if seat.in_play else _OUT_OF_PLAY
            names[seat.id] = self.labels[seat.id].within(self._tile_width(place) - taken)
        return names

    def html(self, seat_id: int) -> str:
        return self.labels[seat_id].html

    def listed(self, seats: Iterable[Seat | int]) -> str:
        return listed([self.html(seat if isinstance(seat, int) else seat.id) for seat in seats])
