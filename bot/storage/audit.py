"""Reads every stored value as the bot would, in a database of any schema."""

import json
from collections import Counter
from collections.abc import Callable

from bot.games.never.cards import Level
from bot.storage import damage, desks, discards, outbox, phrases, states
from bot.storage.damage import Spot
from bot.storage.database import Row, Transaction
from bot.storage.matches import Status
from bot.storage.sealing import SEALED_COLUMNS
from bot.storage.states import Game

BEFORE_ALL = -(2**63)
# Play waits while a round runs, so a round is short.
_ROWS_A_ROUND = 50

# The chat to tell, the topic and whatever else the parser needs; then the parser.
_READERS: dict[Spot, tuple[str, Callable[..., object]]] = {
    Spot.MATCH: (
        "iif(status = 'live', chat, NULL), topic, game, version, status",
        lambda text, game, version, status: (states.load(Game(game), version, text), Status(status)),
    ),
    Spot.POST: ("chat, 0", outbox.POST.validate_json),
    Spot.ERRAND: ("NULL, 0", outbox.Kind),
    Spot.LOOK_UP: ("chat, 0", json.loads),
    Spot.PHRASE: ("NULL, 0, topics", lambda text, topics: phrases.topics_in(topics)),
    Spot.DRAFT: ("NULL, 0", desks.DRAFT.validate_json),
    Spot.SEEN_CARDS: ("NULL, 0", discards.DISCARDS.validate_json),
    Spot.TOPICS: ("NULL, 0", discards.TOPICS.validate_json),
    Spot.LEVEL: ("NULL, 0", lambda level: level and Level(level)),
}


async def _rows(tx: Transaction, spot: Spot, after: int) -> list[Row]:
    return await tx.run(
        f"""SELECT rowid, {spot.column}, {_READERS[spot][0]} FROM {spot.table}
        WHERE rowid > ? ORDER BY rowid LIMIT {_ROWS_A_ROUND}""",
        after,
    )


def _parse(tx: Transaction, spot: Spot, row: Row) -> None:
    stored = row[1]
    # A dealt phrase's text is blanked, and not sealed.
    is_sealed = spot.table in SEALED_COLUMNS and stored != ""
    _READERS[spot][1](tx.seal.open(stored) if is_sealed else stored, *row[4:])


async def set_aside_some(tx: Transaction, spot: Spot, after: int) -> int | None:
    """Returns where to go on from, or None at the end."""
    rows = await _rows(tx, spot, after)
    for row in rows:
        with damage.reading(tx, spot, *row[:4]):
            _parse(tx, spot, row)
    return rows[-1][0] if rows else None


async def _has(tx: Transaction, table: str, column: str) -> bool:
    return bool(await tx.run("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, column))


async def unreadable(tx: Transaction) -> Counter[str]:
    """By table. Changes nothing."""
    found = Counter[str]()
    for spot in Spot:
        after, is_in_schema = BEFORE_ALL, await _has(tx, spot.table, spot.column)
        while is_in_schema and (rows := await _rows(tx, spot, after)):
            after = rows[-1][0]
            for row in rows:
                try:
                    _parse(tx, spot, row)
                except damage.UNREADABLE:
                    found[spot.table] += 1
    return found


async def already_set_aside(tx: Transaction) -> Counter[str]:
    if not await _has(tx, "damage", "place"):
        return Counter()
    return Counter({row[0]: row[1] for row in await tx.run("SELECT place, count(*) FROM damage GROUP BY 1")})


def in_words(counts: Counter[str]) -> str:
    return ", ".join(f"{count} in {table}" for table, count in counts.items())
