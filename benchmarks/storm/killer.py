"""Kills the bot in the middle of its work, and starts the next one."""

import asyncio
import signal
import time
from collections import Counter
from random import Random

from benchmarks.storm.process import BotFailed, BotProcess
from bot.playground.emulator import Emulator

# A "move" has just been handed to the bot. The others are calls that took effect and have had no reply yet.
MOMENTS = ("move", "answer", "send", "move", "answer", "edit")
USUAL_LIFE = 2.0
LONGEST_BATCH = 0.01
STILL_BUSY = 0.1


class Killer:
    def __init__(
        self, bot: BotProcess, telegram: Emulator, kills: int, seed: int, life: float = USUAL_LIFE
    ) -> None:
        self.kills: Counter[str] = Counter()
        self.with_updates_unconfirmed = 0
        self.last_kill_at = time.monotonic()
        self._bot = bot
        self._telegram = telegram
        self._wanted = kills
        self._life = life
        self._rng = Random(f"{seed}:kills")
        self._is_working = asyncio.Event()
        self._last_call_at = 0.0
        self._waiting_for: tuple[str, ...] = ()

    @property
    def is_done(self) -> bool:
        return self.kills.total() >= self._wanted

    def note(self, moment: str) -> None:
        loop = asyncio.get_running_loop()
        if moment != "move":
            self._is_working.set()
            self._last_call_at = loop.time()
        if moment not in self._waiting_for or loop.time() - self._last_call_at > STILL_BUSY:
            return
        self._waiting_for = ()
        if moment == "move":
            loop.call_later(self._rng.uniform(0, LONGEST_BATCH), self._kill, moment)
        else:
            self._kill(moment)

    async def run(self) -> None:
        """Ends only by raising."""
        while True:
            code = await self._one_life()
            if code != -signal.SIGKILL:
                raise BotFailed(f"the bot exited with {code}: {self._bot.last_words}")

    async def _one_life(self) -> int:
        await self._bot.start()
        self._is_working.clear()
        aiming, ending = asyncio.create_task(self._aim()), asyncio.create_task(self._bot.ended())
        try:
            await asyncio.wait((aiming, ending), return_when=asyncio.FIRST_COMPLETED)
            if aiming.done():
                aiming.result()
            return await ending
        finally:
            self._waiting_for = ()
            aiming.cancel()
            ending.cancel()

    async def _aim(self) -> None:
        if self.is_done:
            return
        await self._is_working.wait()
        await asyncio.sleep(self._life * self._rng.uniform(0.5, 1.5))
        self._waiting_for = (MOMENTS[self.kills.total() % len(MOMENTS)],)
        # A small storm may go a long time without a send.
        await asyncio.sleep(self._life)
        if self._waiting_for:
            self._waiting_for = MOMENTS

    def _kill(self, moment: str) -> None:
        if self._bot.kill():
            self.kills[moment] += 1
            self.last_kill_at = time.monotonic()
            self.with_updates_unconfirmed += self._telegram.unconfirmed > 0
