"""The bot as a process of its own, with the next one kept warm, so that no restart waits for imports."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path

from bot.playground.emulator import Emulator

ROOT = Path(__file__).resolve().parents[2]
SECONDS_TO_STOP = 30.0


class BotFailed(Exception):
    """The process ended by itself, or would not end."""


class BotProcess:
    def __init__(self, telegram: Emulator, folder: Path, sabotage: str | None) -> None:
        self.database = folder / "igra.db"
        self.log = folder / "bot.log"
        self._folder = folder
        self._sabotage = [sabotage] if sabotage else []
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.upper().startswith("BOT_")},
            "PYTHONPATH": str(ROOT),
            "BOT_TOKEN": telegram.token,
            "BOT_API_URL": telegram.url,
            "BOT_DATABASE": str(self.database),
            "BOT_LOG_FORMAT": "json",
        }
        self._running: Process | None = None
        self._spare: Process | None = None

    async def start(self) -> None:
        if self._running is None and not self._sabotage:
            self._running = await self._spawn("bot", "run")
            return
        await self.warm_up()
        self._running, self._spare = self._spare, None
        assert self._running and self._running.stdin
        self._running.stdin.write(b"\n")

    async def warm_up(self) -> None:
        if self._spare is None:
            self._spare = await self._spawn("benchmarks.storm.launcher", *self._sabotage)
            assert self._spare.stdout
            if not await self._spare.stdout.readline():
                raise BotFailed(f"the launcher exited with {await self._spare.wait()}: {self.last_words}")

    def kill(self) -> bool:
        """False if it had just ended by itself."""
        assert self._running
        try:
            self._running.kill()
        except ProcessLookupError:
            return False
        return True

    async def ended(self) -> int:
        assert self._running
        return await self._running.wait()

    async def stop(self) -> None:
        if self._running and self._running.returncode is None:
            self._running.terminate()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._running.wait(), SECONDS_TO_STOP)

    async def close(self) -> None:
        for process in filter(None, (self._running, self._spare)):
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    @property
    def last_words(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace").rstrip().rpartition("\n")[2]

    async def _spawn(self, *module: str) -> Process:
        with self.log.open("ab") as log:
            # In an empty folder, so that nobody's .env is read.
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", *module),
                stdin=PIPE,
                stdout=PIPE,
                stderr=log,
                cwd=self._folder,
                env=self._environment,
            )
