"""One label for each player: drawable, short enough for any place on the poster, and unlike the rest."""

import unicodedata
from collections.abc import Sequence
from itertools import count

import regex

from bot.views.poster.fonts import Font, Weight, can_draw
from bot.views.poster.typeset import shortened

LABEL_FONT = Font(Weight.BOLD, 28)
LABEL_WIDTH = 376

_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Default_Ignorable_Code_Point}]")
_NUMBERED = regex.compile(r"(.*?)\s*(?:([①-⑳㉑-㉟㊱-㊿])|\((\d{1,3})\))\s*", regex.DOTALL)


def drawable(text: str) -> str:
    """The text without what the font lacks. A word goes whole if one of its letters is missing."""
    text = unicodedata.normalize("NFC", _EMOJI.sub(" ", _INVISIBLE.sub("", text)))
    words = "".join(map(_plain, text)).split()
    return " ".join(word for word in words if can_draw(word))


def _plain(character: str) -> str:
    # Marks that NFC left over are decoration, and piled up they would run into the next line.
    if unicodedata.category(character).startswith("M"):
        return ""
    if can_draw(character):
        return character
    # Turns the ornamental alphabets of Telegram names, such as 𝓐𝓷𝓷𝓪, into ordinary letters.
    if can_draw(ordinary := unicodedata.normalize("NFKC", character)):
        return ordinary
    return character if character.isalpha() else " "


def labels(names: Sequence[str]) -> tuple[str, ...]:
    parts = [_parts(name) for name in names]
    found: dict[int, str] = {}
    taken: set[str] = set()

    def claim(seat: int, label: str) -> bool:
        key = label.casefold().replace("ё", "е")
        if key in taken:
            return False
        taken.add(key)
        found[seat] = label
        return True

    # Names that needed no change choose first, so an invented label never displaces a real one.
    for seat in sorted(range(len(names)), key=lambda seat: parts[seat][0] != names[seat]):
        if parts[seat][0]:
            claim(seat, _label(*parts[seat]))
    for seat, (name, _) in enumerate(parts):
        if not name:
            claim(seat, f"Игрок {seat + 1}")
    for seat, (name, _) in enumerate(parts):
        numbers = count(2 if name else len(names) + 1)
        while seat not in found:
            claim(seat, _label(name, next(numbers)) if name else f"Игрок {next(numbers)}")
    return tuple(found[seat] for seat in range(len(names)))


def _parts(name: str) -> tuple[str, int | None]:
    """The drawable name, empty if nothing readable is left, and the number that tells namesakes apart."""
    number = None
    if (numbered := _NUMBERED.fullmatch(name)) and numbered[1]:
        name = numbered[1]
        number = int(numbered[3] or unicodedata.numeric(numbered[2]))
    plain = drawable(name)
    readable = plain == name or any(character.isalpha() for character in plain)
    return plain if readable else "", number


def _label(name: str, number: int | None) -> str:
    return shortened(name, LABEL_FONT, LABEL_WIDTH, "" if number is None else f" ({number})")
