"""One storm, from the first /igra to the verdict."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import cast

from benchmarks.storm import chats, screens
from benchmarks.storm.killer import Killer
from benchmarks.storm.mishaps import MISHAPS
from benchmarks.storm.model import Move
from benchmarks.storm.players import Players
from benchmarks.storm.process import BotFailed, BotProcess
from benchmarks.storm.referee import Finding, judge
from benchmarks.storm.table import Stuck, Table
from benchmarks.storm.weather import Weather
from bot.playground.emulator import Emulator, Event, Group, PrivateChat

SECONDS_BETWEEN_RULINGS = 0.1
ENOUGH_RULINGS = 4


@dataclass(frozen=True)
class Plan:
    chats: int
    kills: int
    seed: int
    sabotage: str | None
    flood_control: bool
    time_limit: float


@dataclass(frozen=True)
class Report:
    figures: dict[str, dict[str, int]]
    findings: list[Finding]


class Storm:
    def __init__(self, plan: Plan, telegram: Emulator, folder: Path) -> None:
        self._plan = plan
        self._tally: Counter[str] = Counter()
        self._bot = BotProcess(telegram, folder, plan.sabotage)
        self._killer = Killer(self._bot, telegram, plan.kills, plan.seed)
        self._weather = Weather(telegram, plan.seed, self._tally)
        self._first_mishaps = dict(chats.seat(telegram, plan.chats, plan.seed, self._tally))
        self._tables = list(self._first_mishaps)
        # By its first member, since an upgrade changes a chat's id.
        self._table_at = {(table.people[0], table.topic): table for table in self._tables}
        self._playing: dict[Table, asyncio.Task[None]] = {}
        self._rulings: dict[Table, Finding] = {}
        self._findings: list[Finding] = []
        telegram.observer = self._observe
        for table in self._tables:
            table.on_move = lambda: self._killer.note("move")

    async def run(self) -> Report:
        began = time.monotonic()
        try:
            await self._rage()
            await self._bot.stop()
        finally:
            await self._bot.close()
        figures = self._figures(round(time.monotonic() - began))
        self._judge_tables()
        findings = [*self._findings, *_check_database(self._bot.database), *_logged_errors(self._bot.log)]
        if not findings:
            findings = [Finding("untested", name) for name, count in figures["faults"].items() if not count]
        return Report(figures, findings)

    async def _rage(self) -> None:
        self._playing = {table: asyncio.create_task(self._play(table)) for table in self._tables}
        chores = [asyncio.create_task(each) for each in (self._killer.run(), self._weather.blow())]
        chores.append(asyncio.create_task(self._watch()))
        try:
            done, _ = await asyncio.wait(
                chores, timeout=self._plan.time_limit, return_when=asyncio.FIRST_COMPLETED
            )
            for task in done:
                task.result()
            if not done:
                left = sum(not task.done() for task in self._playing.values())
                self._findings.append(Finding("stuck", f"{left} tables still play at the time limit"))
        except BotFailed as error:
            self._findings.append(Finding("crash", str(error)))
        finally:
            tasks = [*chores, *self._playing.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _play(self, table: Table) -> None:
        try:
            await Players(table, self._first_mishaps[table], self._is_over).play()
        except Stuck as error:
            self._rulings[table] = Finding("stuck", f"at {table.screen}, waiting for {error}")
        except Exception as error:
            self._rulings[table] = Finding("wrong", f"cannot play on from {table.screen}: {error!r}")

    def _is_over(self) -> bool:
        return self._killer.is_done and self._weather.has_tried_everything

    async def _watch(self) -> None:
        """Judges tables as they play, so that a failed storm does not wait out those that are stuck."""
        for table in cycle(self._tables):
            await asyncio.sleep(SECONDS_BETWEEN_RULINGS)
            if table not in self._rulings and (finding := judge(table.ledger)):
                self._rulings[table] = finding
                self._playing[table].cancel()
            enough = ENOUGH_RULINGS if self._killer.is_done else max(ENOUGH_RULINGS, len(self._tables) // 4)
            if len(self._rulings) >= enough or all(task.done() for task in self._playing.values()):
                return

    def _observe(self, event: Event) -> None:
        message = event.message
        if event.kind in ("send", "edit"):
            chat = message.chat
            first = chat.members[0] if isinstance(chat, Group) else cast(PrivateChat, chat).user
            if table := self._table_at.get((first, message.topic)):
                table.see(message)
        self._killer.note(event.kind)

    def _judge_tables(self) -> None:
        for table in self._tables:
            finding = judge(table.ledger) or self._rulings.get(table) or _missing_results(table)
            if finding:
                self._findings.append(Finding(finding.kind, f"{table}: {finding.detail}"))

    def _figures(self, seconds: int) -> dict[str, dict[str, int]]:
        moves = [entry for table in self._tables for entry in table.ledger if isinstance(entry, Move)]
        return {
            "play": {
                "seconds": seconds,
                "chats": self._plan.chats,
                "tables": len(self._tables),
                "matches finished": sum(len(table.results) for table in self._tables),
                "rematches": self._tally["rematches"],
                "screens": sum(len(table.ledger) for table in self._tables) - len(moves),
                "screens out of order": self._tally["screens out of order"],
            },
            "moves": {"all": len(moves), **Counter(move.verb.name.lower() for move in moves)},
            "toasts": Counter(move.reply.name.lower().replace("_", " ") for move in moves if move.press),
            "kills": {
                "all": self._killer.kills.total(),
                **{f"at {moment}": count for moment, count in self._killer.kills.items()},
                "with updates unconfirmed": self._killer.with_updates_unconfirmed,
            },
            "faults": self._weather.count_what_landed() | {name: self._tally[name] for name in MISHAPS},
        }


def _missing_results(table: Table) -> Finding | None:
    for match, message in table.results.items():
        if message.deleted or screens.read(message) is None:
            return Finding("wrong", f"the results of match {match} are no longer on screen")
    return None


def _check_database(path: Path) -> list[Finding]:
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as connection:
            rows = connection.execute("PRAGMA integrity_check").fetchall()
            rows += connection.execute("PRAGMA foreign_key_check").fetchall()
    except sqlite3.Error as error:
        rows = [(str(error),)]
    return [] if rows == [("ok",)] else [Finding("corrupt", str(rows[:5]))]


def _logged_errors(log: Path) -> list[Finding]:
    lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
    return [Finding("error", line[:500]) for line in lines if '"level": "error"' in line]


async def run(plan: Plan, folder: Path) -> Report:
    telegram = Emulator(flood_control=plan.flood_control)
    await telegram.start()
    try:
        return await Storm(plan, telegram, folder).run()
    finally:
        await telegram.stop()
