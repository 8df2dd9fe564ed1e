"""Posts: what the chat is owed besides panels, written in the same transaction as the move."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from bot.storage.chats import Chat
from bot.storage.database import Statement, Transaction

MAX_PENDING = 50


class Kind(StrEnum):
    SEND = "send"
    EDIT = "edit"
    DELETE = "delete"
    # Takes back every post with the same tag, sent or not.
    RETRACT = "retract"
    # Edits the messages that were sent under the same tag.
    REWRITE = "rewrite"


@dataclass(frozen=True, slots=True)
class Post:
    kind: Kind
    topic: int = 0
    text: str = ""
    markup: dict[str, Any] | None = None
    # A tagged post replaces those with the same tag that are still waiting.
    tag: str = ""
    # Help and refusals: they go last, and a quick repeat gets no second reply.
    is_notice: bool = False
    retractable: bool = False
    silent: bool = False
    # What to draw and send in place of the text, where photos are allowed.
    picture: str = ""
    # For EDIT and DELETE. A message id means nothing outside the chat id that it was given under.
    shown_in: int = 0
    message_id: int = 0

    @property
    def replaceable_as(self) -> str:
        return "" if self.kind in (Kind.RETRACT, Kind.REWRITE) else self.tag

    @property
    def replaces(self) -> str:
        return "" if self.kind is Kind.REWRITE else self.tag


class Letter(NamedTuple):
    """A post with its address. An id of 0 means that it has no row."""

    id: int
    chat_id: int
    due_at: float
    post: Post


class OutboxFull(Exception):
    pass


_POST = TypeAdapter(Post)


async def add(tx: Transaction, chat: Chat, post: Post, due_at: float) -> Letter:
    if post.replaces:
        await tx.run("DELETE FROM outbox WHERE chat = ? AND tag = ?", chat.key, post.tag)
    [(pending,)] = await tx.run("SELECT count(*) FROM outbox WHERE chat = ?", chat.key)
    if pending >= MAX_PENDING:
        raise OutboxFull
    [(row_id,)] = await tx.run(
        "INSERT INTO outbox (chat, tag, due_at, post) VALUES (?, ?, ?, ?) RETURNING id",
        chat.key,
        post.replaceable_as,
        due_at,
        _POST.dump_json(post, exclude_defaults=True).decode(),
    )
    return Letter(row_id, chat.telegram_id, due_at, post)


async def pending(tx: Transaction, chat: Chat | None = None) -> list[Letter]:
    rows = await tx.run(
        """SELECT id, telegram_id, due_at, post FROM outbox JOIN chats ON key = chat
        WHERE ?1 IS NULL OR chat = ?1 ORDER BY id""",
        chat and chat.key,
    )
    return [Letter(row_id, chat_id, due, _POST.validate_json(post)) for row_id, chat_id, due, post in rows]


async def sent_messages(tx: Transaction, chat_id: int, tag: str) -> list[int]:
    rows = await tx.run(
        """SELECT message_id FROM sent_posts JOIN chats ON key = chat
        WHERE telegram_id = ?1 AND shown_in = ?1 AND tag = ?2""",
        chat_id,
        tag,
    )
    return [message_id for (message_id,) in rows]


async def has_any_out_of_reach(tx: Transaction, chat: Chat, tag: str, sent_before: float) -> bool:
    """Whether a post with this tag was sent before that time, or under the chat's former id."""
    sql = "SELECT 1 FROM sent_posts WHERE chat = ? AND tag = ? AND (sent_at < ? OR shown_in != ?)"
    return bool(await tx.run(sql, chat.key, tag, sent_before, chat.telegram_id))


def done_receipt(letter: Letter) -> Statement:
    return "DELETE FROM outbox WHERE id = ?", (letter.id,)


def sent_receipt(letter: Letter, message_id: int, now: float) -> Statement:
    return (
        "INSERT INTO sent_posts SELECT key, ?, telegram_id, ?, ? FROM chats WHERE telegram_id = ?",
        (letter.post.tag, message_id, now, letter.chat_id),
    )


def retracted_receipt(letter: Letter, message_id: int) -> Statement:
    return (
        """DELETE FROM sent_posts WHERE chat = (SELECT key FROM chats WHERE telegram_id = ?)
        AND tag = ? AND message_id = ?""",
        (letter.chat_id, letter.post.tag, message_id),
    )
