"""The people at a table. They go by the screen, and repeat only a press that the guard may have refused."""

import asyncio
from collections.abc import Callable

from benchmarks.storm import mishaps, screens
from benchmarks.storm.model import Verb
from benchmarks.storm.screens import NAMES, Reply, Screen, Stage, Tile
from benchmarks.storm.table import Table
from bot.playground.emulator import User

READING_TIME = 2.1
# From here on everybody admits everything, so that a match ends.
LONG_MATCH = 10
PRESSES_TO_LEAVE_A_CARD = 8


class Players:
    def __init__(self, table: Table, first_mishap: str, storm_is_over: Callable[[], bool]) -> None:
        self._table = table
        self._rng = table.rng
        self._first_mishap = first_mishap
        self._storm_is_over = storm_is_over
        self._is_private = table.chat.kind == "private"
        self._previous_card: Screen | None = None

    async def play(self) -> None:
        """Plays for as long as the storm lasts, and then finishes the match."""
        table = self._table
        # So that even the shortest storm has a rematch.
        owes_a_rematch = self._first_mishap == "anonymous /stop"
        await self._pause(2)
        await self._set_up()
        while True:
            while table.screen.stage is Stage.PLAY:
                await self._play_card()
            if self._storm_is_over() and not owes_a_rematch:
                return
            await self._pause(1.5)
            if owes_a_rematch or self._chance(0.6):
                table.tally["rematches"] += 1
                await self._move_on(Verb.REMATCH, screens.REMATCH)
            else:
                await self._set_up()
            owes_a_rematch = False

    async def _set_up(self) -> None:
        table, before = self._table, self._table.screen
        joining = [] if self._is_private else table.people
        strangers = [name for name in NAMES if all(name != person.first_name for person in table.people)]
        typed = self._rng.sample(strangers, self._rng.randint(max(0, 2 - len(joining)), 3))
        is_anonymous = not self._is_private and self._chance(0.2)
        table.command(table.people[0], Verb.IGRA, *typed, as_sender_chat="group" if is_anonymous else None)
        await table.expect("the lobby", lambda: table.is_past(before))
        if typed and self._chance(0.5):
            # Few moves show when they are applied twice; this one would seat its names again.
            table.telegram.redeliver(30)
            table.tally["redelivery"] += 1
        for person in joining:
            await self._pause(0.4)
            self._press(person, Verb.JOIN, screens.JOIN)
        await self._move_on(Verb.NEXT, screens.NEXT)
        self._press(self._anyone(), Verb.THREE_LIVES, screens.THREE_LIVES)
        await self._move_on(Verb.NEXT, screens.NEXT)
        await self._move_on(Verb.NEXT, screens.START)

    async def _move_on(self, verb: Verb, label: str) -> None:
        table, screen = self._table, self._table.screen
        await self._pause(0.4)
        for attempt in range(1, PRESSES_TO_LEAVE_A_CARD + 1):
            self._press(self._anyone(), verb, label, on=screen)
            # The guard may have taken the press.
            if await table.within(READING_TIME * attempt / 2, lambda: table.is_past(screen)):
                return
        await table.expect(f"the screen after «{label}»", lambda: table.is_past(screen))

    async def _play_card(self) -> None:
        table, board = self._table, self._table.screen
        await self._suffer(board)
        read_by = asyncio.get_running_loop().time() + READING_TIME
        if self._previous_card and self._chance(0.15):
            table.press(self._anyone(), Verb.COUNT, screens.COUNT, on=self._previous_card)
        self._previous_card = board
        # The hasty run into the guard.
        await asyncio.sleep(0 if self._chance(0.2) else READING_TIME / 2)
        in_a_hurry = board.card >= LONG_MATCH or self._storm_is_over()
        for tile in board.tiles:
            if self._chance((0.95 if in_a_hurry else 0.55) if tile.lives else 0.1):
                await self._pause(0.4)
                self._press_tile(tile, board)
        if not in_a_hurry and self._chance(0.35):
            await self._take_back(board)
        if self._chance(0.85):
            await asyncio.sleep(read_by - asyncio.get_running_loop().time())
        await self._leave(board, swap=board.swaps_left > 0 and not in_a_hurry and self._chance(0.2))

    async def _suffer(self, board: Screen) -> None:
        if self._first_mishap:
            if not board.counted:
                return
            name, self._first_mishap = self._first_mishap, ""
        elif not self._storm_is_over() and self._chance(0.1):
            name = self._rng.choice(mishaps.may_recur(self._table))
        else:
            return
        self._table.tally[name] += 1
        await mishaps.MISHAPS[name](self._table)

    async def _take_back(self, board: Screen) -> None:
        """A mark can be taken off only once the board shows it."""
        table = self._table

        def marked() -> list[Tile]:
            return [tile for tile in table.screen.tiles if tile.marked]

        if await table.within(4, marked) and not table.is_past(board):
            self._press_tile(self._rng.choice(marked()), table.screen)

    async def _leave(self, board: Screen, *, swap: bool) -> None:
        table = self._table
        verb, label = (Verb.SWAP, screens.SWAP) if swap else (Verb.COUNT, screens.COUNT)
        for attempt in range(1, PRESSES_TO_LEAVE_A_CARD + 1):
            if table.is_past(board):
                return
            move = table.press(self._anyone(), verb, label, on=board)
            if self._chance(0.25):
                table.press(self._anyone(), Verb.COUNT, screens.COUNT, on=board)
            await table.within(READING_TIME * attempt, lambda: table.is_past(board))
            if move.reply in (Reply.ACCEPTED, Reply.REFUSED):
                break
        await table.expect(f"the screen after «{label}»", lambda: table.is_past(board))

    def _press_tile(self, tile: Tile, board: Screen) -> None:
        owner = next((person for person in self._table.people if person.first_name == tile.name), None)
        person = owner if owner and self._chance(0.95) else self._anyone()
        self._press(person, Verb.UNMARK if tile.marked else Verb.MARK, tile.label, tile.name, on=board)

    def _press(self, person: User, verb: Verb, label: str, *names: str, on: Screen | None = None) -> None:
        for _ in range(2 if self._chance(0.25) else 1):
            self._table.press(person, verb, label, *names, on=on)

    def _anyone(self) -> User:
        return self._rng.choice(self._table.people)

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    async def _pause(self, longest: float) -> None:
        await asyncio.sleep(self._rng.uniform(0, longest))
