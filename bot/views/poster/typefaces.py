"""Roboto and the Noto typefaces that stand in for it: their files, and which characters each has."""

import threading
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont, features

_NEVER_A_CHARACTER = "\U0010ffff"


class Weight(StrEnum):
    MEDIUM = "Medium"
    BOLD = "Bold"
    BLACK = "Black"


_AXIS = {Weight.MEDIUM: 500, Weight.BOLD: 700, Weight.BLACK: 900}


@dataclass(frozen=True, slots=True)
class Typeface:
    """`scale` evens out the sizes. A typeface that `needs_shaping` joins or reorders its letters."""

    package: str
    file: str
    index: int = 0
    scale: float = 1
    needs_shaping: bool = False
    right_to_left: bool = False


def _noto(name: str, *, scale: float = 1, shaped: bool = False, right_to_left: bool = False) -> Typeface:
    return Typeface("manimgx_fonts", f"Noto{name}[wght].ttf", 0, scale, shaped, right_to_left)


ROBOTO = Typeface("font_roboto", "files/Roboto-{weight}.ttf")
EMOJI = _noto("Emoji", scale=0.92)
_SHAPED_SCRIPTS = (
    *("Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Kannada", "Malayalam", "Oriya", "Sinhala"),
    *("Tamil", "Telugu", "Thai", "Lao", "Khmer", "Myanmar"),
)
_IN_ORDER_OF_CHOICE = (
    ROBOTO,
    EMOJI,
    _noto("Sans"),
    *(_noto(f"Sans{script}") for script in ("Georgian", "Armenian", "Ethiopic")),
    Typeface("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc", index=2, scale=0.92),
    _noto("SansSymbols"),
    *(_noto(f"Sans{script}", scale=0.92, shaped=True, right_to_left=True) for script in ("Arabic", "Hebrew")),
    *(_noto(f"Sans{script}", scale=0.86, shaped=True) for script in _SHAPED_SCRIPTS),
)


def can_shape() -> bool:
    """Pillow's wheels carry Raqm, but it works only where the system has FriBiDi."""
    return bool(features.check_feature("raqm"))


class _Faces(threading.local):
    """A FreeType face must not be shared between threads."""

    def __init__(self) -> None:
        self.loaded: dict[tuple[Typeface, Weight, int, bool], ImageFont.FreeTypeFont] = {}


_faces = _Faces()


def face_of(typeface: Typeface, weight: Weight, size: int, *, shaping: bool = True) -> ImageFont.FreeTypeFont:
    shaping = shaping and can_shape()
    key = typeface, weight, size, shaping
    if key not in _faces.loaded:
        face = ImageFont.truetype(
            str(files(typeface.package) / typeface.file.format(weight=weight)),
            round(size * typeface.scale),
            typeface.index,
            layout_engine=ImageFont.Layout.RAQM if shaping else ImageFont.Layout.BASIC,
        )
        if typeface != ROBOTO:
            face.set_variation_by_axes([_AXIS[weight]])
        _faces.loaded[key] = face
    return _faces.loaded[key]


@lru_cache(maxsize=4096)
def typeface_with(character: str) -> Typeface | None:
    return next((typeface for typeface in _IN_ORDER_OF_CHOICE if has_glyph(typeface, character)), None)


def has_glyph(typeface: Typeface, character: str) -> bool:
    # Pillow does not expose the character map, but it draws the same box for all that is missing.
    return character.isprintable() and _look(typeface, character) != _look(typeface, _NEVER_A_CHARACTER)


@lru_cache(maxsize=4096)
def _look(typeface: Typeface, character: str) -> tuple[bytes, float]:
    face = face_of(typeface, Weight.MEDIUM, 28, shaping=False)
    return bytes(face.getmask(character)), face.getlength(character)
