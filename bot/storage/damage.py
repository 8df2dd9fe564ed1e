"""A stored value that cannot be read is set aside: its reader goes on as if it were not there.

The value is kept for the operator, in case the fault was ours. Since no one person can be erased from it, any
erasure that might concern it takes it whole.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from typing import NamedTuple

from bot.storage.database import Transaction

KEPT_FOR = 30 * 24 * 60 * 60
# What parsing raises. Upgrades of old states walk raw JSON, which adds all but the first.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)


class Spot(Enum):
    """A column that has to be parsed, and what it is reset to if its row must stay."""

    MATCH = "matches", "state"
    POST = "outbox", "post"
    ERRAND = "errands", "kind"
    LOOK_UP = "look_ups", "event"
    PHRASE = "phrases", "text"
    DRAFT = "desks", "draft"
    SEEN_CARDS = "discards", "cards"
    TOPICS = "chats", "topics", "'{}'"
    LEVEL = "chats", "last_level", "NULL"

    def __init__(self, table: str, column: str, default: str = "") -> None:
        self.table, self.column = table, column
        removal = f"UPDATE {table} SET {column} = {default}" if default else f"DELETE FROM {table}"
        # By value too: a handler may have written a sound one in its place since.
        self.removal = f"{removal} WHERE rowid = ? AND CAST({column} AS BLOB) IS CAST(? AS BLOB)"


class Loss(NamedTuple):
    spot: Spot
    row: int
    stored: object
    # Our key of the chat, and the topic, if they are known.
    chat: int | None
    topic: int = 0


@contextmanager
def reading(
    tx: Transaction, spot: Spot, row: int, stored: object, chat: int | None, topic: int = 0
) -> Iterator[None]:
    """Around the parsing of one value. If that fails, the rest of the block is skipped."""
    try:
        yield
    except UNREADABLE:
        tx.losses[spot, row] = Loss(spot, row, stored, chat, topic if isinstance(topic, int) else 0)
        tx.queue(spot.removal, row, stored)


def record(tx: Transaction, now: float) -> list[Loss]:
    """Before the commit. The removals are repeated, since a refused update takes its own back."""
    losses: list[Loss] = list(tx.losses.values())
    tx.losses.clear()
    for loss in losses:
        tx.queue(loss.spot.removal, loss.row, loss.stored)
        text = loss.stored.decode(errors="replace") if isinstance(loss.stored, bytes) else str(loss.stored)
        tx.queue(
            """INSERT INTO damage (chat, place, found_at, row, content)
            VALUES ((SELECT key FROM chats WHERE key = ?), ?, ?, ?, ?)""",
            loss.chat,
            loss.spot.table,
            now,
            loss.row,
            tx.seal.close(text if tx.keeps_losses else ""),
        )
    return losses


def erase_contents(tx: Transaction, chat_key: int | None = None) -> None:
    """Of one chat, or of all; what this transaction has found so far too."""
    tx.keeps_losses = False
    tx.queue("UPDATE damage SET content = '' WHERE ?1 IS NULL OR chat = ?1 OR chat IS NULL", chat_key)
