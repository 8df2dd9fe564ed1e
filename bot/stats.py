"""`igra stats`: counts only, never a name."""

import datetime
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from bot.config import Settings
from bot.decks import load_decks
from bot.storage import offline, usage
from bot.storage.database import Transaction
from bot.storage.expiry import DAY, MATCHES_KEPT_FOR
from bot.storage.matches import Status
from bot.storage.states import Game

ACTIVE_DAYS = 30
# As many as are kept whole.
WEEKS = MATCHES_KEPT_FOR // usage.WEEK
BLOCKS, ASCII_BLOCKS = "█░▓▒", "#+=o"
_LONGEST_BAR = 36
_EPOCH = datetime.date(1970, 1, 1)
_FIRST_MONDAY = 4 * DAY


async def _figures(settings: Settings, now: float, top: int) -> dict[str, Any]:
    monday = now - (now - _FIRST_MONDAY) % usage.WEEK
    async with offline.reading(settings.database) as connection:
        tx = Transaction(connection)
        found = await usage.totals(tx, now - ACTIVE_DAYS * DAY, top)
        weeks = [await usage.week(tx, monday - ago * usage.WEEK) for ago in reversed(range(WEEKS))]
    phrases = {card.id: card.text for card in load_decks(settings.decks).phrases}
    counts = {(game, status): count for game, status, count in found.matches}

    def cards(rows: Sequence[tuple[str, int, int]], part: str, whole: str) -> list[dict[str, Any]]:
        return [{"id": row[0], "text": phrases.get(row[0]), part: row[1], whole: row[2]} for row in rows]

    return {
        "chats": {
            "groups": found.groups,
            "private": found.private_chats,
            "active": found.active_chats,
            "gone": found.gone_chats,
        },
        "matches": {game: {each: counts.get((game, each), 0) for each in Status} for game in Game},
        "weeks": [
            {
                "monday": str(_EPOCH + datetime.timedelta(round(week.begins_at / DAY))),
                "chats": week.chats,
                "matches": {game: week.matches.get(game, 0) for game in Game},
            }
            for week in weeks
        ],
        "pending_posts": found.pending_posts,
        "cards": {
            "marked_by_nobody": cards(found.marked_by_nobody, "marks", "answers"),
            "marked_by_everybody": cards(found.marked_by_everybody, "marks", "answers"),
            "most_swapped": cards(found.most_swapped, "swapped", "drawn"),
        },
    }


async def as_json(settings: Settings, now: float, top: int) -> str:
    return json.dumps(await _figures(settings, now, top), indent=2)


async def report(settings: Settings, now: float, top: int, blocks: str = BLOCKS) -> str:
    found = await _figures(settings, now, top)
    chats, cards = found["chats"], found["cards"]
    enough = f"{usage.ENOUGH_ANSWERS} or more answers"
    lines = [
        f"Chats: {chats['groups']} groups, {chats['private']} private; "
        f"{chats['active']} active in the last {ACTIVE_DAYS} days"
        + (f"; {chats['gone']} more removed or blocked the bot" if chats["gone"] else ""),
        f"Matches of the last {MATCHES_KEPT_FOR // DAY} days:",
        *(
            f"  {game}: " + ", ".join(f"{count} {status}" for status, count in counts.items())
            for game, counts in found["matches"].items()
        ),
        *_chart(found["weeks"], dict(zip(Game, blocks, strict=False))),
        f"Posts waiting to be sent: {found['pending_posts']}",
        *_listed(
            f"Cards that nobody marks (up to {usage.NOBODY_PERCENT}% of {enough}; marks/answers):",
            f"No card with {enough} is marked by nobody.",
            cards["marked_by_nobody"],
        ),
        *_listed(
            f"Cards that everybody marks (from {usage.EVERYBODY_PERCENT}% of {enough}; marks/answers):",
            f"No card with {enough} is marked by everybody.",
            cards["marked_by_everybody"],
        ),
        *_listed(
            "Most swapped cards (swapped/drawn):", "No card has been swapped yet.", cards["most_swapped"]
        ),
    ]
    return "\n".join(lines)


def _chart(weeks: Sequence[Mapping[str, Any]], blocks: Mapping[Game, str]) -> list[str]:
    totals = [sum(week["matches"].values()) for week in weeks]
    if not any(totals):
        return [f"No match was begun in the last {WEEKS} weeks."]
    first = next(place for place, total in enumerate(totals) if total)
    matches_a_block = max(1, max(totals) / _LONGEST_BAR)
    legend = "  ".join(f"{block} {game}" for game, block in blocks.items())
    rows = [f"Week of (UTC)  chats  matches  {legend}"]
    for week, total in zip(weeks[first:], totals[first:], strict=True):
        # Rounded up, so that one match is never drawn as none.
        bar = "".join(blocks[game] * math.ceil(week["matches"][game] / matches_a_block) for game in Game)
        rows.append(f"  {week['monday']}  {week['chats']:>6}  {total:>7}  {bar}".rstrip())
    return rows


def _listed(heading: str, if_none: str, cards: Sequence[Mapping[str, Any]]) -> list[str]:
    rows = [heading if cards else if_none]
    for card, text, part, whole in (each.values() for each in cards):
        rows.append(f"  {f'{part}/{whole}':>9}  {card}  {text or '(no longer in the deck)'}")
    return rows
