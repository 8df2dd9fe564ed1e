"""Roboto: its faces, its measures and which characters it has."""

import threading
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

_NEVER_A_CHARACTER = "\U0010ffff"


class Weight(StrEnum):
    MEDIUM = "Medium"
    BOLD = "Bold"
    BLACK = "Black"


@dataclass(frozen=True, slots=True)
class Font:
    weight: Weight
    size: int

    @property
    def face(self) -> ImageFont.FreeTypeFont:
        if self not in _faces.loaded:
            _faces.loaded[self] = ImageFont.truetype(_path(self.weight), self.size)
        return _faces.loaded[self]

    def width(self, text: str) -> float:
        return self.face.getlength(text)

    def down_to(self, smallest: int, step: int = 2) -> list["Font"]:
        return [replace(self, size=size) for size in (*range(self.size, smallest, -step), smallest)]


class _Faces(threading.local):
    """A FreeType face must not be shared between threads."""

    def __init__(self) -> None:
        self.loaded: dict[Font, ImageFont.FreeTypeFont] = {}


_faces = _Faces()


def _path(weight: Weight) -> str:
    return str(files("font_roboto") / "files" / f"Roboto-{weight}.ttf")


def can_draw(text: str) -> bool:
    return all(map(_has_glyph, text))


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # Pillow does not expose the character map, but it draws the same box for all that is missing.
    return character.isprintable() and _pixels(character) != _pixels(_NEVER_A_CHARACTER)


def _pixels(character: str) -> bytes:
    return bytes(Font(Weight.MEDIUM, 28).face.getmask(character))
