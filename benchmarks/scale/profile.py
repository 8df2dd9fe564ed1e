"""Samples the running bot with py-spy, which also sees SQLite's thread and leaves out idle time."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.scale.process import STOP_WITHIN, Process, Unsound

TOP = 15


def find_py_spy() -> str | None:
    return shutil.which(
        "py-spy", path=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    )


@asynccontextmanager
async def recording(process: Process, file: Path | None) -> AsyncIterator[None]:
    """Writes collapsed stacks, which speedscope and flamegraph.pl read."""
    if file is None:
        yield
        return
    options = ["--format", "raw", "--function", "--nonblocking", "--output", str(file)]
    spy = subprocess.Popen(
        [str(find_py_spy()), "record", "--pid", str(process.child.pid), *options],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    try:
        yield
    finally:
        spy.send_signal(signal.SIGINT)
        try:
            _, complaint = await asyncio.to_thread(spy.communicate, timeout=STOP_WITHIN)
        finally:
            spy.kill()
    if spy.returncode:
        raise Unsound(f"py-spy failed: {complaint.decode()}")


def summary(file: Path) -> str:
    own, nearest = Counter[str](), Counter[str]()
    for line in file.read_text(encoding="utf-8").splitlines():
        stack, _, count = line.rpartition(" ")
        frames = stack.split(";")
        ours = [frame for frame in frames if "(bot/" in frame]
        own[frames[-1]] += int(count)
        nearest[ours[-1] if ours else "none"] += int(count)
    lines = []
    for title, counts in (("Innermost function", own), ("Innermost function of the bot's own", nearest)):
        lines += [f"{title}, of {counts.total()} samples:"]
        lines += [f"{count / counts.total():7.1%}  {frame}" for frame, count in counts.most_common(TOP)]
    return "\n".join(lines)
