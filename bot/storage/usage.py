"""How the bot is used, in counts. Reads no sealed column, and any released schema as it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.never.cards import OWN
from bot.storage.database import Transaction

DAY = 24 * 60 * 60
WEEK = 7 * DAY
# About five tables. A card true of one player in five then looks unmarked once in a hundred.
ENOUGH_ANSWERS = 30
NOBODY_PERCENT = 5
EVERYBODY_PERCENT = 90

# Telegram keeps the news of a return for a day only, so later play counts as that news too.
_IS_GONE = f"(removed_at > 0 AND active_at < removed_at + {DAY})"


class Stats(NamedTuple):
    groups: int
    private_chats: int
    active_chats: int
    # (game, status, count)
    matches: list[tuple[str, str, int]]
    pending_posts: int
    # (card id, times swapped, times drawn)
    most_swapped: list[tuple[str, int, int]]
    # (card id, marks, answers), the most answered first
    marked_by_nobody: Sequence[tuple[str, int, int]] = ()
    marked_by_everybody: Sequence[tuple[str, int, int]] = ()
    # Those that removed or blocked the bot. The first three counts leave them out.
    gone_chats: int = 0


class Week(NamedTuple):
    begins_at: float
    chats: int
    matches: dict[str, int]


async def totals(tx: Transaction, active_since: float, top: int) -> Stats:
    is_gone = _IS_GONE if await _has_column(tx, "chats", "removed_at") else "0"
    [(groups, private, active)] = await tx.run(
        f"""SELECT total(telegram_id < 0), total(telegram_id > 0), total(active_at > ?)
        FROM chats WHERE NOT {is_gone}""",
        active_since,
    )
    [(gone,)] = await tx.run(f"SELECT count(*) FROM chats WHERE {is_gone}")
    matches = await tx.run("SELECT game, status, count(*) FROM matches GROUP BY game, status")
    [(pending,)] = await tx.run("SELECT count(*) FROM outbox")
    swapped = await tx.run(
        """SELECT card, swapped, drawn FROM card_tally WHERE swapped AND card NOT GLOB ?
        ORDER BY swapped DESC, drawn, card LIMIT ?""",
        f"{OWN}*",
        top,
    )
    return Stats(
        int(groups),
        int(private),
        int(active),
        [(*row,) for row in matches],
        pending,
        [(*row,) for row in swapped],
        await _marked_by(tx, 0, NOBODY_PERCENT, top),
        await _marked_by(tx, EVERYBODY_PERCENT, 100, top),
        gone,
    )


async def week(tx: Transaction, begins_at: float) -> Week:
    begun = "FROM matches WHERE started_at >= ? AND started_at < ? AND status != 'dropped'"
    span = (begins_at, begins_at + WEEK)
    [(chats,)] = await tx.run(f"SELECT count(DISTINCT chat) {begun}", *span)
    by_game = await tx.run(f"SELECT game, count(*) {begun} GROUP BY game", *span)
    return Week(begins_at, chats, {row[0]: row[1] for row in by_game})


async def _has_column(tx: Transaction, table: str, column: str) -> bool:
    return bool(await tx.run("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, column))


async def _marked_by(tx: Transaction, least: int, most: int, top: int) -> list[tuple[str, int, int]]:
    # Schema 2 counted no answers.
    if not await _has_column(tx, "card_tally", "answers"):
        return []
    rows = await tx.run(
        """SELECT card, marks, answers FROM card_tally
        WHERE answers >= ? AND 100 * marks BETWEEN ? * answers AND ? * answers AND card NOT GLOB ?
        ORDER BY answers DESC, card LIMIT ?""",
        ENOUGH_ANSWERS,
        least,
        most,
        f"{OWN}*",
        top,
    )
    return [(*row,) for row in rows]
