"""What Telegram turns into a link by itself, in any text."""

import re
from collections.abc import Iterator
from pathlib import Path

_ENDINGS = [
    ending
    for line in Path(__file__).with_name("endings.txt").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
    for ending in line.split()
]
_DOMAIN = rf"(?:[\w-]+\.)+(?i:[a-z]{{2}}|xn--[a-z0-9-]+|{'|'.join(_ENDINGS)})(?!\w)"
_OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
_IP_ADDRESS = rf"(?:{_OCTET}\.){{3}}{_OCTET}(?!\.?\w)"
_PATH = r"""[^\s<>"«»]*[^\s<>"«».,:;!?')]"""
_SIGNED = re.compile(
    rf"(?P<email>(?<![\w.+-])[A-Za-z0-9_.+-]+@{_DOMAIN})"
    rf"|(?P<url>(?<!\w)(?i:https?|tg)://{_PATH}"
    rf"|(?<![\w@.-])(?:{_DOMAIN}|{_IP_ADDRESS})(?::\d+)?(?:/{_PATH})?)"
    r"|(?P<mention>(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w))"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
    r"|(?P<hashtag>(?<!\w)#\d*[^\W\d]\w*)"
    r"|(?P<cashtag>(?<![\w$])\$[A-Z]{1,8}(?![\w$]))"
)
_MAY_BE_SIGNED = re.compile(r"[@/#$.]\w")

_MAY_BE_NUMBER = re.compile(r"[0-9][0-9 ()-]{9}")
_DIGIT_RUN = re.compile(r"[0-9](?:[ -]*[0-9])*")
_GLUE_BEFORE = re.compile(r"[\w.,+-]")
_GLUE_AFTER = re.compile(r"[\w-]")
_NEXT_DIGIT = r"(?:[ ()-]{0,2}[0-9])"
_PHONE = re.compile(rf"(?<![\w+])(?:(?:\+7|8){_NEXT_DIGIT}{{10}}|\+[1-689]{_NEXT_DIGIT}{{9,14}})(?!\w)")
_CARD_LENGTHS = (
    ("4", "4", (13, 16, 18, 19)),
    ("51", "55", (16,)),
    ("2221", "2720", (16,)),
    ("2200", "2204", (16,)),
    ("34", "34", (15,)),
    ("37", "37", (15,)),
    ("62", "62", (16, 17, 18, 19)),
    ("81", "81", (16, 17, 18, 19)),
)


def find_links(text: str) -> Iterator[tuple[str, int, int]]:
    """Each link's entity type, start and end. Of two that overlap, the one found first counts."""
    if _MAY_BE_SIGNED.search(text):
        yield from ((str(found.lastgroup), *found.span()) for found in _SIGNED.finditer(text))
    if _MAY_BE_NUMBER.search(text):
        for run in _DIGIT_RUN.finditer(text):
            start, end = run.span()
            glued = _GLUE_BEFORE.match(text[start - 1 : start]) or _GLUE_AFTER.match(text, end)
            if not glued and _is_card(run[0]):
                yield "bank_card_number", start, end
        yield from (("phone_number", *found.span()) for found in _PHONE.finditer(text))


def _is_card(number: str) -> bool:
    digits = number.replace(" ", "").replace("-", "")
    issued = (lengths for low, high, lengths in _CARD_LENGTHS if low <= digits[: len(low)] <= high)
    if len(digits) not in next(issued, range(13, 20)) or len(number) >= 2 * len(digits):
        return False
    luhn = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(luhn) % 10 == 0
