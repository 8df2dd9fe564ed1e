"""Lists as people type and paste them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from bot.games.names import Person, clean

_BULLET = regex.compile(
    r"^\s*(?:[-–—•·*▪●✓✔☑✅]\ufe0f?\s*|\d\ufe0f?\u20e3\s*|\d{1,3}\s*(?:[.)]+(?!\d)|[-–—:]\s))"
)
_BARE_NUMBER = regex.compile(r"^\s*(\d{1,2})\s+(?=\S)")
_NUMBER_IN_A_LINE = regex.compile(r"(?<!\S)(\d{1,2})[.)](?!\d)")
_BETWEEN_NAMES = regex.compile(
    r"[,;，、\t]|(?<!\S)(?:и|&|\+)(?!\S)|(?<!\S)(?=@\w)|(?<=\p{Ll}{2})\.\s+(?=\p{Lu}\p{Ll})"
)
_USERNAME_THEN_MORE = regex.compile(r"^\s*(@\w+)\s+(?=\S)")
_LEADING_AND = regex.compile(r"^(?:И|[аА] также|[аА] ещё|[аА] еще)\s+(?=\p{Lu}\p{Ll})")
# A lone capital before the stop is an initial, which keeps it.
_FULL_STOP = regex.compile(r"(?<=\w)(?<!\b\p{Lu})[.!…]+$")
_COMMAND = regex.compile(r"/[A-Za-z0-9_]")
_MENTION = "\ue000"


class Entry(NamedTuple):
    """One name of a list. It has a person if it was a mention that carried its user."""

    name: str
    person: Person | None = None


def without_bullet(line: str) -> str:
    return _BULLET.sub("", line, count=1)


def is_command(text: str) -> bool:
    return bool(_COMMAND.match(text.lstrip()))


def _counts_up(numbers: Sequence[str]) -> bool:
    return len(numbers) > 1 and all(int(b) == int(a) + 1 for a, b in pairwise(numbers))


def items_of(text: str) -> list[str]:
    """A number is the list's own only if the next one follows it: «Гость 2.» is a name."""
    rows = [row for row in text.splitlines() if row.strip()]
    if len(rows) > 1 and rows[0].rstrip().endswith(":"):
        del rows[0]
    bare = [found[1] for row in rows if (found := _BARE_NUMBER.match(row))]
    items = []
    for row in rows:
        if _NUMBER_IN_A_LINE.match(row.lstrip()) and _counts_up(_NUMBER_IN_A_LINE.findall(row)):
            items += _NUMBER_IN_A_LINE.split(row)[::2]
        elif without_bullet(row) == row and _counts_up(bare):
            items.append(_BARE_NUMBER.sub("", row))
        else:
            items.append(without_bullet(row))
    return items


def split_entries(text: str, mentions: Sequence[Entry] = ()) -> list[Entry]:
    text = text.replace(_MENTION, "")
    for number, mention in enumerate(mentions):
        whole_word = rf"(?<![\w{_MENTION}]){regex.escape(mention.name)}(?!\w)"
        text = regex.sub(whole_word, f",{_MENTION}{number},", text, count=1)
    entries = []
    for item in items_of(text):
        if is_command(item):
            continue
        for part in _BETWEEN_NAMES.split(item):
            for piece in _USERNAME_THEN_MORE.split(part):
                name = _FULL_STOP.sub("", _LEADING_AND.sub("", clean(without_bullet(piece))))
                if name.startswith(_MENTION):
                    entries.append(mentions[int(name[1:])])
                elif name.strip(".!…") and not is_command(name):
                    entries.append(Entry(name))
    return entries
