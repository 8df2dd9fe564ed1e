"""The bot's description and short description, for each language."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from .calls import Call
from .entities import utf16_length
from .errors import Json, bad_request

MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120


class _Field:
    def __init__(self, name: str, limit: int, too_long: str) -> None:
        self._name = name
        self._limit = limit
        self._too_long = too_long
        self._by_language: dict[str, str] = {}

    async def set(self, call: Call) -> bool:
        language, text = _language(call), call.params.text(self._name)
        if utf16_length(text) > self._limit:
            raise bad_request(self._too_long)
        self._by_language[language] = text
        return True

    async def get(self, call: Call) -> Json:
        return {self._name: self._by_language.get(_language(call), "")}


def _language(call: Call) -> str:
    code = call.params.text("language_code")
    if not re.fullmatch(r"([a-z]{2})?", code):
        raise bad_request("invalid language code specified")
    return code


def profile_methods() -> dict[str, Callable[[Call], Awaitable[Any]]]:
    """The methods of one bot's profile, which starts empty."""
    long = _Field("description", MAX_DESCRIPTION, "BOT_DESC_INVALID")
    short = _Field("short_description", MAX_SHORT_DESCRIPTION, "BOT_SHARETEXT_INVALID")
    return {
        "setMyDescription": long.set,
        "getMyDescription": long.get,
        "setMyShortDescription": short.set,
        "getMyShortDescription": short.get,
    }
