"""Holds the system's clock against the time that has really passed, and doubts a jump for a day.

A stop of the bot cannot be told from a jump, so a long one is doubted too. That only delays erasure.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

import aiosqlite
import structlog

log = structlog.get_logger()

_HOUR = 60 * 60
# Less than the two days for which update ids are kept.
BELIEVED_AT_ONCE = 36 * _HOUR
DOUBTED_FOR = 24 * _HOUR
_SLACK = 10 * 60
_STAMPS = (
    ("chats", "active_at"),
    ("chats", "barred_at"),
    ("chats", "removed_at"),
    ("damage", "found_at"),
    ("desks", "opened_at"),
    ("errands", "due_at"),
    ("invitations", "issued_at"),
    ("look_ups", "asked_at"),
    ("matches", "sent_at"),
    ("matches", "started_at"),
    ("matches", "touched_at"),
    ("outbox", "due_at"),
    ("phrases", "added_at"),
    ("prompts", "asked_at"),
    ("seen_updates", "seen_at"),
    ("sent_posts", "sent_at"),
)

_Writes = list[tuple[str, Sequence[Any]]]


class Timeline:
    def __init__(self, believed: float | None = None, jump: float = 0, doubted_since: float = 0) -> None:
        # How far the clock is from the believed time; 0 unless it is in doubt.
        self.jump = jump
        self._believed = self._saved = believed
        self._doubted_since = doubted_since
        self._ticks = asyncio.get_running_loop().time
        self._read_at = self._ticks()

    @classmethod
    async def load(cls, connection: aiosqlite.Connection) -> "Timeline":
        for row in await connection.execute_fetchall("SELECT believed, jump, doubted_since FROM timeline"):
            if all(isinstance(each, float) for each in row):
                return cls(*row)
        [(last_active,)] = await connection.execute_fetchall(
            "SELECT max(active_at) FROM chats WHERE typeof(active_at) = 'real'"
        )
        return cls(last_active)

    def at_least(self, now: float) -> float:
        """The time that has surely come, if the clock says `now`."""
        return now - max(self.jump, 0)

    def observe(self, now: float) -> _Writes:
        """Returns what is to be written before anything else is."""
        ticks, jump_before = self._ticks(), self.jump
        expected = now if self._believed is None else self._believed + ticks - self._read_at
        gap, writes = now - expected, []
        if abs(gap - self.jump) > BELIEVED_AT_ONCE:
            if abs(gap) < abs(self.jump):
                writes += _shift(self._doubted_since + self.jump, expected + self.jump, gap - self.jump)
            self.jump, self._doubted_since = gap if abs(gap) > BELIEVED_AT_ONCE else 0, expected
            if self.jump:
                log.warning("the clock has jumped; check it", days=round(gap / (24 * _HOUR)))
            else:
                log.info("the clock is back")
        elif self.jump and now - self.jump - self._doubted_since >= DOUBTED_FOR:
            log.warning("the clock's new time is believed")
            writes += _bring_back(now)
            self.jump = 0
        elif not self.jump and gap < -_SLACK:
            writes += _bring_back(now)
        self._believed, self._read_at = now - self.jump, ticks
        if self._saved is None or self.jump != jump_before or abs(self._believed - self._saved) > _SLACK:
            self._saved = self._believed
            row = (self._believed, self.jump, self._doubted_since)
            writes.append(("INSERT OR REPLACE INTO timeline VALUES (1, ?, ?, ?)", row))
        return writes


def _shift(start: float, end: float, by: float) -> _Writes:
    """What was dated by the wrong clock would otherwise expire at once, or far too late."""
    return [
        (
            f"UPDATE {table} SET {at} = {at} + ? WHERE {at} != 0 AND {at} BETWEEN ? AND ?",
            (by, start - _SLACK, end + _SLACK),
        )
        for table, at in _STAMPS
    ]


def _bring_back(now: float) -> _Writes:
    return [(f"UPDATE {table} SET {at} = ? WHERE {at} > ?", (now, now + _SLACK)) for table, at in _STAMPS]
