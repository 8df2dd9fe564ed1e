"""Draws pictures one at a time, each in a process of its own.

A thread would not do: Pillow holds the interpreter's lock while it sets text, and every game would wait.
"""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from pathlib import Path

import structlog

log = structlog.get_logger()

MOST_WAITING = 100
_TIME_LIMIT = 30
_WHERE_THE_PACKAGE_IS = Path(__file__).parents[2]
_COMMAND = (sys.executable, "-m", "bot.views.poster")
# Done once nobody waits for the picture. A thread cannot be cancelled, and a shutdown would wait for it.
_unwanted: ContextVar[Future[None]] = ContextVar("unwanted")


def _draw(content: str) -> bytes:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        _COMMAND, stdin=pipe, stdout=pipe, stderr=pipe, cwd=_WHERE_THE_PACKAGE_IS
    ) as process:
        _unwanted.get(Future()).add_done_callback(lambda _: process.kill())
        try:
            drawn, _ = process.communicate(content.encode(), timeout=_TIME_LIMIT)
        finally:
            process.kill()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, _COMMAND)
    return drawn


def picture_and_caption(drawn: bytes) -> tuple[bytes, str]:
    """The process writes its caption, if any, and then a JPEG, whose first byte UTF-8 never uses."""
    caption, first_byte, rest = drawn.partition(b"\xff")
    return first_byte + rest, caption.decode()


class Painter:
    def __init__(self) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self._easel = asyncio.Lock()

    def order(self, content: str, when_done: Callable[[bytes], None]) -> None:
        """An empty picture means that there will be none, and words must do."""
        if len(self.tasks) >= MOST_WAITING:
            when_done(b"")
            return
        task = asyncio.create_task(self._paint(content, when_done))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _paint(self, content: str, when_done: Callable[[bytes], None]) -> None:
        async with self._easel:
            unwanted = Future[None]()
            _unwanted.set(unwanted)
            try:
                picture = await asyncio.to_thread(_draw, content)
            except Exception:
                log.exception("picture not drawn")
                picture = b""
            finally:
                unwanted.set_result(None)
        when_done(picture)
