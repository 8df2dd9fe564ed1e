"""Reads files that people edit by hand, however their editor saved them."""

import codecs
import re
import unicodedata
from pathlib import Path


def read_text(path: Path) -> str:
    text = _decode(path.read_bytes())
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    # Joining files leaves byte-order marks and Ctrl-Z; pasting brings soft hyphens and zero-width spaces.
    return unicodedata.normalize("NFC", re.sub("[\ufeff\xad\u200b]", "", text).rstrip("\x1a"))


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # What Notepad calls ANSI on a Russian Windows.
        return data.decode("cp1251", errors="replace")
