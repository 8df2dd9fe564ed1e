"""A phrase as someone typed or pasted it, made to read like a card."""

import regex

from bot.games.names import clean
from bot.games.never.cards import OPENING
from bot.games.typed_lists import is_command, items_of

_QUOTED = regex.compile(r'«((?:[^«»]|«[^«»]*»)*)»[.,;]?|"([^"]*)"[.,;]?|“([^“”]*)”[.,;]?')
_TYPED_OPENING = regex.compile(
    r"^[.…\s]*(?:я\b[\s,]*)?"
    r"(?:(?:ещ[её] )?(?:никогда|ни разу)\b\s*(?:в жизни\b|бы\b)?\s*)?(?:не\b)?[\s.…:—–]*",
    regex.IGNORECASE,
)
_CAPITAL = regex.compile(r"^\p{Lu}(?=\p{Ll}|\s)")


def as_phrase(line: str) -> str:
    """Empty if nothing follows the opening."""
    text = clean(line)
    if quoted := _QUOTED.fullmatch(text):
        text = "".join(quoted.groups(""))
    rest = _TYPED_OPENING.sub("", text, count=1).rstrip(" .,;")
    if rest == text.rstrip(" .,;"):
        # A line's first letter is a capital because phones make it one.
        rest = _CAPITAL.sub(lambda letter: letter[0].lower(), rest)
    return rest and OPENING + rest


def split_phrases(text: str) -> list[str]:
    return [phrase for item in items_of(text) if not is_command(item) and (phrase := as_phrase(item))]
