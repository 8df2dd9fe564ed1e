"""What to call each seat."""

from collections.abc import Iterable

from bot.games.never.state import LONG_GAME, Never, Phase, Seat
from bot.views.names import TILE_WIDTH, labels
from bot.views.russian import listed

_DOT_WIDTH = 0.6


class Company:
    def __init__(self, match: Never) -> None:
        names = [
            f"Игрок {place}" if seat.nameless else seat.name
            for place, seat in enumerate(match.seats, start=1)
        ]
        spare_dots = LONG_GAME - match.lives if match.phase is Phase.PLAY else 0
        found = labels(names, TILE_WIDTH + spare_dots * _DOT_WIDTH)
        self.labels = {seat.id: label for seat, label in zip(match.seats, found, strict=True)}

    @property
    def short(self) -> dict[int, str]:
        return {seat_id: label.short for seat_id, label in self.labels.items()}

    def html(self, seat_id: int) -> str:
        return self.labels[seat_id].html

    def listed(self, seats: Iterable[Seat | int]) -> str:
        return listed([self.html(seat if isinstance(seat, int) else seat.id) for seat in seats])
