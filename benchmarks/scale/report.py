"""Figures as Markdown."""

import os
import platform
import sqlite3
import time
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.scale.load import Run


class Figure(NamedTuple):
    load: str
    ours: str
    compared_with: str
    ratio: str
    target: str
    met: bool


class Effort(NamedTuple):
    """What one side's rounds cost, and whether the emulator had time to spare."""

    load: str
    side: str
    runs: Sequence[Run]


def spread(values: Sequence[float], style: str = ".2f") -> str:
    middle = f"{median(values):{style}}"
    return f"{middle} ({min(values):{style}} to {max(values):{style}})" if len(values) > 1 else middle


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def figures_table(figures: Iterable[Figure]) -> str:
    head = ("Load", "Игра", "Baseline", "Ratio: median (range)", "Target", "Met")
    return _table(head, [(*figure[:-1], "yes" if figure.met else "**no**") for figure in figures])


def efforts_table(efforts: Iterable[Effort]) -> str:
    head = ("Load", "Bot", "Presses", "Edits a press", "Bot's CPU a press", "Bot's CPU", "Emulator's CPU")
    return _table(head, map(_effort_row, efforts))


def _effort_row(effort: Effort) -> Sequence[str]:
    runs = effort.runs
    presses, seconds = sum(len(run.presses) for run in runs), sum(run.seconds for run in runs)
    bot_cpu = sum(run.bot_cpu for run in runs)
    return (
        effort.load,
        effort.side,
        f"{presses:,}",
        f"{sum(run.edits for run in runs) / presses:.0%}",
        f"{bot_cpu / presses * 1e6:,.0f} µs",
        f"{bot_cpu / seconds:.0%}",
        f"{sum(run.emulator_cpu for run in runs) / seconds:.0%}",
    )


def hardware(folder: Path) -> str:
    models = [
        line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")
    ]
    processor = models[0].partition(":")[2].strip() if models else platform.machine()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    mounts = [line.split() for line in Path("/proc/mounts").read_text().splitlines()]
    filesystem = max((len(point), kind) for _, point, kind, *_ in mounts if folder.is_relative_to(point))[1]
    return (
        f"{processor}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GB; {filesystem}, "
        f"{_fsync_seconds(folder) * 1000:.1f} ms an fsync; Python {platform.python_version()}, "
        f"aiogram {version('aiogram')}, SQLite {sqlite3.sqlite_version}; "
        f"load average {os.getloadavg()[0]:.1f} at the start."
    )


def _fsync_seconds(folder: Path) -> float:
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(20):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times)
