"""The poster as a list of placed things, between laying it out and painting it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.views.poster.fonts import Font

WIDTH = 1080
MARGIN = 64
INNER = WIDTH - 2 * MARGIN

NIGHT = "#1d1538"
PANEL = "#2d2350"
TRACK = "#3d3266"
PAPER = "#fff5e4"
MIST = "#b4a9da"
PENCIL = "#857a93"
RED = "#e03e3e"
CORAL = "#ff7a66"
GOLD = "#ffc94d"
MINT = "#62dbb6"
LILAC = "#ab93ff"

Point = tuple[float, float]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height


@dataclass(frozen=True, slots=True)
class Text:
    """One line, centred in its box from top to bottom. `align` runs from 0 (left) to 1 (right)."""

    text: str
    font: Font
    colour: str
    box: Box
    align: float = 0

    @property
    def origin(self) -> tuple[int, int]:
        """The left end of the baseline."""
        spare = self.box.width - self.font.width(self.text) if self.align else 0
        baseline = self.box.top + self.box.height / 2 + self.font.size * 0.34
        return round(self.box.left + spare * self.align), round(baseline)


@dataclass(frozen=True, slots=True)
class Plate:
    box: Box
    radius: int
    colour: str


@dataclass(frozen=True, slots=True)
class Polygon:
    points: tuple[Point, ...]
    colour: str


Item = Text | Plate | Polygon


class Block(NamedTuple):
    """Items from back to front, and where the next block may start."""

    items: list[Item]
    bottom: int
