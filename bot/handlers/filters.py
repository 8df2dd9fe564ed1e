"""Filters are coroutines here: aiogram runs a plain function in a thread."""

import re
from typing import Any

from aiogram.filters import Filter
from aiogram.types import Message

from bot.matches import Turn

_COMMAND = re.compile(r"/([A-Za-z0-9_]+)(?:@([A-Za-z0-9_]+))?(?!\w)[,:.!]?(.*)", re.DOTALL)


def is_addressed_command(text: str) -> bool:
    found = _COMMAND.fullmatch(text)
    return bool(found and found[2])


class Command(Filter):
    """Unlike aiogram's, it never asks Telegram for the bot's name, and ignores forwarded commands."""

    def __init__(self, *names: str) -> None:
        self.names = names

    async def __call__(self, message: Message, turn: Turn) -> bool | dict[str, Any]:
        found = _COMMAND.fullmatch(message.text or "")
        if not found or found[1].lower() not in self.names:
            return False
        if message.forward_origin or message.is_automatic_forward:
            return False
        if found[2] and found[2].lower() != turn.host.username.lower():
            return False
        return {"command": found[1].lower(), "arguments": found[3].strip()}
