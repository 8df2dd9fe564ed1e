"""The command menu and its scopes."""

import re
from typing import Any

from .chats import Chat
from .errors import Json, bad_request
from .params import Params
from .users import User

MAX_COMMANDS = 100
MAX_DESCRIPTION = 256

_NAME = re.compile(r"[a-z0-9_]{1,32}")
_SCOPE_FIELDS = {
    "default": (),
    "all_private_chats": (),
    "all_group_chats": (),
    "all_chat_administrators": (),
    "chat": ("chat_id",),
    "chat_administrators": ("chat_id",),
    "chat_member": ("chat_id", "user_id"),
}


class Menu:
    def __init__(self) -> None:
        self._commands: dict[tuple[str, str], list[Json]] = {}

    def set(self, params: Params) -> None:
        commands = [_parse_command(fields) for fields in params.array("commands")]
        if len(commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        self._commands[_key(params)] = commands

    def get(self, params: Params) -> list[Json]:
        return self._commands.get(_key(params), [])

    def seen_by(self, user: User, chat: Chat, language: str = "ru") -> list[Json]:
        """The narrowest list that applies, in the order that Telegram documents."""
        if chat.kind == "private":
            scopes = [f"chat {chat.id}", "all_private_chats", "default"]
        else:
            scopes = [
                f"chat_member {chat.id} {user.id}",
                f"chat_administrators {chat.id}",
                f"chat {chat.id}",
                "all_chat_administrators",
                "all_group_chats",
                "default",
            ]
            if chat.status_of(user) not in ("creator", "administrator"):
                scopes = [scope for scope in scopes if "administrators" not in scope]
        lists = (self._commands.get((scope, code)) for scope in scopes for code in (language, ""))
        return next(filter(None, lists), [])


def _key(params: Params) -> tuple[str, str]:
    scope = params.object("scope") or {"type": "default"}
    kind = str(scope.get("type"))
    if kind not in _SCOPE_FIELDS or not all(name in scope for name in _SCOPE_FIELDS[kind]):
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    ids = (str(scope[name]) for name in _SCOPE_FIELDS[kind])
    return " ".join([kind, *ids]), params.text("language_code")


def _parse_command(fields: Any) -> Json:
    if not isinstance(fields, dict):
        raise bad_request("can't parse BotCommand: expected an Object")
    name = str(fields.get("command", "")).removeprefix("/")
    description = str(fields.get("description", "")).strip()
    if not _NAME.fullmatch(name):
        raise bad_request("BOT_COMMAND_INVALID")
    if not 1 <= len(description) <= MAX_DESCRIPTION:
        raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    return {"command": name, "description": description}
