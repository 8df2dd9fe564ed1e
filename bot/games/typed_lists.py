"""Lists as people type and paste them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from bot.games.names import Person, clean

_BULLET = regex.compile(
    r"^\s*(?:[-–—•·*▪●✓✔☑✅]\ufe0f?\s*|\d\ufe0f?\u20e3\s*|\d{1,3}\s*(?:[.)]+(?!\d)|[-–—:]\s))"
)
# Copying from a contact list or a file brings these along, and they would hide a line's number.
_PASTED_MARKS = regex.compile(r"[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_HEADING = regex.compile(r"^\s*\p{L}[\p{L} ]{0,40}:\s+(?=\S)")
_NUMBER = regex.compile(r"(?<![^\s,;])№?(\d{1,2})(?:\ufe0f?\u20e3|[.)]+(?!\d)|[-–—:](?=\D)|(?=\s+\S))")
_NUMBER_WITH_A_STOP = regex.compile(r"(?<![^\s,;])(\d{1,2})[.)]+(?!\d)")
_DASH = regex.compile(r"(?<!\S)[-–—](?!\S)")
_BETWEEN_NAMES = regex.compile(
    r"[,;，、\t•]|(?<!\S)(?:(?:ну )?и(?: ещ[её])?|[&+/])(?!\S)|(?<!\S)И(?=\s+(?:\p{Lu}\p{Ll}|$))"
    r"|(?<!\S)(?=@\w)|(?<=\p{Ll}{2})\.\s+(?=\p{Lu}\p{Ll})"
)
_USERNAME_THEN_MORE = regex.compile(r"^\s*(@\w+)\s+(?=\S)")
_NAME_WITH_USERNAME = regex.compile(r"\s*\p{L}[\p{L} –—-]{0,64}?[ (]+(@\w+)\)?\.?\s*")
_LEADING_AND = regex.compile(r"^(?:И|[аА] также|(?:[аА] )?[еЕ]щ[её])\s+(?=\p{Lu}\p{Ll})")
# A lone capital before the stop is an initial, which keeps it.
_FULL_STOP = regex.compile(r"(?<=[\w\p{So}\ufe0f»)])(?<!\b\p{Lu}) ?[.!…]+$")
_ONLY_PUNCTUATION = regex.compile(r"[-–—.!…:()«»\"И ]*")
_COMMAND = regex.compile(r"/[A-Za-z0-9_]")
_MENTION = "\ue000"


class Entry(NamedTuple):
    """One name of a list. It has a person if it was a mention that carried its user."""

    name: str
    person: Person | None = None
    # Where a mention stands. Counted from the end, since a command may have been cut off the front.
    characters_after: int = 0


def without_bullet(line: str) -> str:
    return _BULLET.sub("", line, count=1)


def is_command(text: str) -> bool:
    return bool(_COMMAND.match(text.lstrip()))


def _counts_up(numbers: Sequence[str], *, may_skip: bool = False) -> bool:
    steps = [int(b) - int(a) for a, b in pairwise(numbers)]
    return bool(steps) and all(step == 1 or (may_skip and step > 1) for step in steps)


def _rows(text: str) -> list[str]:
    rows = [row.strip() for row in _PASTED_MARKS.sub("", text).splitlines() if row.strip()]
    return rows[1:] if len(rows) > 1 and rows[0].endswith(":") else rows


def items_of(text: str) -> list[str]:
    """A number is the list's own only if the next one follows it: «Гость 2.» is a name."""
    rows = _rows(text)
    is_numbered = _counts_up([found[1] for row in rows if (found := _NUMBER.match(row))])
    items = []
    for row in rows:
        if _NUMBER_WITH_A_STOP.match(row) and _counts_up(_NUMBER_WITH_A_STOP.findall(row)):
            items += _NUMBER_WITH_A_STOP.split(row)[::2]
        elif is_numbered and without_bullet(row) == row and (found := _NUMBER.match(row)):
            items.append(row[found.end() :].lstrip())
        else:
            items.append(without_bullet(row))
    return items


def _name_items(text: str) -> list[str]:
    """Unlike a sentence, a name holds no colon, lone dash or run of numbers, so these are the list's too."""
    rows = _rows(text)
    is_numbered = _counts_up([found[1] for row in rows if (found := _NUMBER.match(row))])
    parts = []
    for place, row in enumerate(rows):
        line = row if place else _HEADING.sub("", row)
        number = _NUMBER_WITH_A_STOP if _NUMBER_WITH_A_STOP.match(line) else _NUMBER
        if not is_numbered and number.match(line) and _counts_up(number.findall(line), may_skip=True):
            parts += number.split(line)[::2]
        else:
            parts += _DASH.split(line) if _DASH.match(line) else [line]
    return items_of("\n".join(parts))


def _usernames_alone(item: str, is_the_habit: bool) -> str:
    """«Аня (@anya_k)» is one person, and so is «Аня @anya_k» if the whole list is written that way."""
    found = _NAME_WITH_USERNAME.fullmatch(item)
    return found[1] if found and (is_the_habit or "(" in item) else item


def _with_placeholders(text: str, mentions: Sequence[Entry]) -> str:
    text = text.replace(_MENTION, " ").rstrip()
    for number, mention in enumerate(mentions):
        end = max(len(text) - mention.characters_after, 0)
        if text[:end].endswith(mention.name):
            text = f"{text[: end - len(mention.name)]},{_MENTION}{number},{text[end:]}"
    return text


def split_entries(text: str, mentions: Sequence[Entry] = ()) -> list[Entry]:
    text = _with_placeholders(text, mentions)
    items = [
        each for item in _name_items(text) if not is_command(item) for each in item.split(",") if each.strip()
    ]
    is_the_habit = len(items) > 1 and all(map(_NAME_WITH_USERNAME.fullmatch, items))
    entries = []
    for item in items:
        for part in _BETWEEN_NAMES.split(_usernames_alone(item, is_the_habit)):
            for piece in _USERNAME_THEN_MORE.split(part):
                name = _FULL_STOP.sub("", _LEADING_AND.sub("", clean(without_bullet(piece))))
                if name.startswith(_MENTION):
                    entries.append(mentions[int(name[1:])])
                elif not _ONLY_PUNCTUATION.fullmatch(name) and not is_command(name):
                    entries.append(Entry(name))
    return entries
