"""Updates that were already applied. Telegram's ids may start afresh, so this is a set, not a counter."""

import json
import zlib
from collections.abc import Collection, Mapping

from bot.storage.database import Transaction

# Telegram keeps an unconfirmed update for one day.
KEPT_FOR = 48 * 60 * 60


def _fingerprint(updates: Collection[int], update_id: int) -> int | None:
    """There is one if the updates are given by id, and this one is a press or a message."""
    update = (updates[update_id] if isinstance(updates, Mapping) else None) or {}
    if query := update.get("callback_query"):
        return zlib.crc32(ascii(query.get("id")).encode())
    if message := update.get("message"):
        return zlib.crc32(f"{message['chat']['id']} {message['message_id']}".encode())
    return None


async def among(tx: Transaction, update_ids: Collection[int], now: float) -> set[int]:
    rows = await tx.run(
        "SELECT id, seen_at > ?, fingerprint FROM seen_updates WHERE id IN (SELECT value FROM json_each(?))",
        now - KEPT_FOR,
        json.dumps(list(update_ids)),
    )
    # One that looks old may have come a moment ago, before the clock jumped.
    return {
        update_id
        for update_id, is_recent, fingerprint in rows
        if is_recent or (fingerprint is not None and fingerprint == _fingerprint(update_ids, update_id))
    }


async def add(tx: Transaction, update_ids: Collection[int], now: float) -> None:
    await tx.run(
        """INSERT OR REPLACE INTO seen_updates
        SELECT json_extract(value, '$[0]'), ?, json_extract(value, '$[1]') FROM json_each(?)""",
        now,
        json.dumps([(each, _fingerprint(update_ids, each)) for each in update_ids]),
    )
