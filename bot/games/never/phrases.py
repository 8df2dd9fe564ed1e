"""A phrase as someone typed or pasted it, made to read like a card."""

import regex

from bot.games.names import clean
from bot.games.never.cards import OPENING
from bot.games.typed_lists import is_command, items_of

_QUOTED = regex.compile(r'«((?:[^«»]|«[^«»]*»)*)»[.,;]?|"([^"]*)"[.,;]?|“([^“”]*)”[.,;]?')
_NEVER = r"(?:я|ещ[её]|н[ие] ?когда|ни разу|в (?:своей )?жизни|раньше|бы)(?![\w-])[\s,]*"
_TYPED_OPENING = regex.compile(
    rf"^[.…\s]*(?:(?:{_NEVER})*не\b|(?:я(?![\w-])[\s,]*)?(?:(?:никогда|ни разу)\b)?)[\s.…:—–]*",
    regex.IGNORECASE,
)
# «Никому не врал» has a «не» of its own, so its verb must come first: «не врал никому».
_WORDS_BEFORE_THE_VERB = regex.compile(
    rf"^(?:{_NEVER})*(?P<words>ни(?:кого|кому|кем|чего|чему|чем|где|куда"
    r"| \w+ (?:кого|кому|кем|ком|что|чего|ч[её]м))"
    r"(?: \w+){0,2}?) не (?P<verb>[\w()/-]+)",
    regex.IGNORECASE,
)
_CAPITAL = regex.compile(r"^\p{Lu}(?=\p{Ll}|\s)")


def _lowered(text: str) -> str:
    """A line's first letter is a capital because phones make it one."""
    return _CAPITAL.sub(lambda letter: letter[0].lower(), text)


def as_phrase(line: str) -> str:
    """Empty if nothing follows the opening."""
    text = clean(line)
    if quoted := _QUOTED.fullmatch(text):
        text = "".join(quoted.groups(""))
    text = _WORDS_BEFORE_THE_VERB.sub(lambda found: f"не {found['verb']} {_lowered(found['words'])}", text)
    rest = _TYPED_OPENING.sub("", text, count=1).rstrip(" .,;")
    if rest == text.rstrip(" .,;"):
        rest = _lowered(rest)
    return rest and OPENING + rest


def split_phrases(text: str) -> list[str]:
    return [phrase for item in items_of(text) if not is_command(item) and (phrase := as_phrase(item))]
