"""Names as people type them: made safe to show, and compared the way the eye compares them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import regex

LONGEST_NAME = 64
# The longest emoji sequence in Unicode has ten code points.
_LONGEST_GRAPHEME = 10
_JOINER = "\u200d"

_GRAPHEME = regex.compile(r"\X")
# Tag characters spell the flags of Scotland and Wales, and the joiner builds emoji families.
_INVISIBLE = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cs}\p{Cf}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800\ufffc]"
    r"--[\u200d\ufe0f\U000e0020-\U000e007f]]"
)
_STACKED_MARKS = regex.compile(r"(\p{M}{2})\p{M}+")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Co}\p{Cn}]")
_IGNORED_IN_COMPARISON = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u0300-\u036f\s①-⑳]")
_LOOK_ALIKES = str.maketrans("ёabcehkmoptxy", "еавсенкмортху")


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever acts. The name is already clean, and empty if nothing visible was left of it."""

    id: int
    name: str


def graphemes(text: str) -> list[str]:
    return _GRAPHEME.findall(text)


def clean(raw: str) -> str:
    """One visible line: no controls, direction overrides, blank letters or towers of accents."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(raw.split())))
    words = []
    for word in _STACKED_MARKS.sub(r"\1", text).split():
        visible = (each[:_LONGEST_GRAPHEME] for each in graphemes(word))
        words.append("".join(each.rstrip(_JOINER) for each in visible if _VISIBLE.search(each)))
    return " ".join(filter(None, words))


def is_too_long(name: str, limit: int = LONGEST_NAME) -> bool:
    return len(name) > limit and len(graphemes(name)) > limit


def comparison_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", _IGNORED_IN_COMPARISON.sub("", name)).casefold()
    return folded.translate(_LOOK_ALIKES)


def twin_numbers(keys: Sequence[str]) -> list[int]:
    """1, 2, 3… for keys that occur more than once, in order; 0 for the rest."""
    totals, so_far = Counter(keys), Counter[str]()
    numbers = []
    for key in keys:
        so_far[key] += 1
        numbers.append(so_far[key] if totals[key] > 1 else 0)
    return numbers
