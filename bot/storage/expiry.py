"""Nothing is kept for ever."""

from typing import NamedTuple

from bot.storage import damage, desks, matches, seen
from bot.storage.chats import BARS_HOLD_FOR
from bot.storage.database import Transaction

DAY = 24 * 60 * 60
# How long a chat that refuses our messages stays owed them.
UNDELIVERED_KEPT_FOR = 7 * DAY
MATCHES_KEPT_FOR = 90 * DAY
IDLE_CHATS_KEPT_FOR = 365 * DAY
# Play waits while a round runs, so a round is short.
_ROWS_A_ROUND = 200

_EXPIRED = (
    ("seen_updates", "seen_at < ?1", seen.KEPT_FOR),
    ("outbox", "due_at < ?1", UNDELIVERED_KEPT_FOR),
    ("errands", "due_at < ?1", UNDELIVERED_KEPT_FOR),
    ("look_ups", "asked_at < ?1", seen.KEPT_FOR),
    ("invitations", "issued_at < ?1", desks.INVITATION_HOLDS_FOR),
    ("desks", "opened_at < ?1", desks.DESK_HOLDS_FOR),
    ("phrases", "dealt_in IS NULL AND added_at < ?1", MATCHES_KEPT_FOR),
    ("damage", "found_at < ?1", damage.KEPT_FOR),
    ("sent_posts", "sent_at < ?1", MATCHES_KEPT_FOR),
    ("matches", "started_at < ?1 AND touched_at < ?1", MATCHES_KEPT_FOR),
    (
        "chats",
        "active_at < ?1 AND NOT EXISTS (SELECT 1 FROM matches WHERE chat = key)",
        IDLE_CHATS_KEPT_FOR,
    ),
)


class Round(NamedTuple):
    erased_names: bool
    has_more: bool


async def expire_some(tx: Transaction, now: float) -> Round:
    await tx.run("UPDATE chats SET barred = '' WHERE barred != '' AND barred_at < ?", now - BARS_HOLD_FOR)
    counts = {}
    for table, condition, age in _EXPIRED:
        gone = await tx.run(
            f"""DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} WHERE {condition} LIMIT ?2)
            RETURNING 1""",
            now - age,
            _ROWS_A_ROUND,
        )
        counts[table] = len(gone)
    return Round(
        any(
            counts[each] for each in ("matches", "outbox", "look_ups", "desks", "phrases", "damage", "chats")
        ),
        _ROWS_A_ROUND in counts.values(),
    )


async def write_off_panels(tx: Transaction, now: float) -> None:
    await tx.run(
        f"""UPDATE matches INDEXED BY owed_panels SET shown_revision = revision, summoned = 0,
        old_message_id = 0 WHERE {matches.OWED} AND touched_at < ?""",
        now - UNDELIVERED_KEPT_FOR,
    )
