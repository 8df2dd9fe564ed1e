"""`python -m benchmarks.scale`."""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.scale import profile, report
from benchmarks.scale.process import Unsound
from benchmarks.scale.rows import QUICK, ROWS, Bench, Size
from bot.storage.sealing import new_key

ROUNDS, QUICK_ROUNDS = 3, 2


def _parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.scale",
        description="Measure the bot under load, beside a stock aiogram bot that only answers presses.",
        epilog="Databases, up to 1.5 GB, go under TMPDIR or /var/tmp. A missed target is not an error.",
    )
    parser.add_argument("--only", choices=ROWS, help="measure one row")
    parser.add_argument("--rounds", type=int, metavar="N", help=f"{ROUNDS}, or {QUICK_ROUNDS} with --quick")
    parser.add_argument(
        "--latency", type=int, metavar="MS", help="for the 200-chat rows, in place of 0 and 20"
    )
    parser.add_argument("--quick", action="store_true", help="smaller loads, for a rough figure")
    parser.add_argument("--key", action="store_true", help="run our bot with BOT_DATA_KEY")
    parser.add_argument("--profile", type=Path, metavar="FILE", help="record the bot's stacks with py-spy")
    arguments = parser.parse_args(argv)
    if sys.platform != "linux":
        parser.error("CPU time and memory are read from /proc, so this needs Linux")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.profile and not arguments.only:
        parser.error("--profile records one row; choose it with --only")
    if arguments.profile and not profile.find_py_spy():
        parser.error("--profile needs py-spy: pip install py-spy")
    return arguments


async def _measure(row: str, bench: Bench, scratch: Path) -> None:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=scratch))
        await ROWS[row](bench, stack, Path(folder))


def main(argv: list[str] | None = None) -> int:
    arguments = _parse(argv)
    size, rounds = (QUICK, QUICK_ROUNDS) if arguments.quick else (Size(), ROUNDS)
    bench = Bench(size, arguments.rounds or rounds, arguments.profile, key=new_key() if arguments.key else "")
    if arguments.latency is not None:
        bench.latencies = (arguments.latency,)
    # /tmp is often in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="igra-", dir=os.environ.get("TMPDIR") or "/var/tmp") as name:
        scratch = Path(name).resolve()
        hardware = report.hardware(scratch)
        for row in [arguments.only] if arguments.only else ROWS:
            began = time.monotonic()
            try:
                asyncio.run(_measure(row, bench, scratch))
            except Unsound as error:
                print(f"{row}: {error}", file=sys.stderr)
                return 1
            print(f"{row}: measured in {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(report.figures_table(bench.figures), report.efforts_table(bench.efforts), sep="\n\n")
    keyed = " With BOT_DATA_KEY." if bench.key else ""
    print(f"\nRounds: {bench.rounds}.{keyed} CPU is a share of one core. {hardware}")
    if bench.profile:
        print(f"\n{profile.summary(bench.profile)}")
    return 0
