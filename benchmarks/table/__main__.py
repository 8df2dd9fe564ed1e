"""How soon the board answers: `python -m benchmarks.table`."""

import argparse
import logging
import math

from benchmarks.table.plays import PLAYS, Measured, measure
from bot.logs import configure_logs

# The play, its title, the samples, and the share that must come within so many seconds (none: no target).
ROWS = (
    ("five", "5 players, all answering, a card every 15–35 s", "marks", 0.95, 2),
    ("five", "", "cards", 0.99, 0.5),
    ("five, marks only", "The same, with nobody pressing «Не было»", "marks", 0.95, 2),
    ("five, marks only", "", "cards", 0.99, 0.5),
    ("ten", "10 players, all answering, a card every 10–20 s", "marks", 0.95, 4),
    ("ten", "", "cards", 0.99, 1),
    ("set-up", "Set-up for 10, three cards, «Ещё партию» at once", "screens", 1, 1),
    ("story", "5 players, with a story in the same chat", "marks", 0.95, None),
    ("story", "", "cards", 0.99, None),
)


def quantile(samples: list[float], share: float) -> float:
    return sorted(samples)[math.ceil(share * len(samples)) - 1]


def _figure(samples: list[float], share: float, limit: float | None) -> str:
    seconds = quantile(samples, share)
    text = "never shown" if seconds == math.inf else f"{seconds:.2f} s"
    return (
        text
        if limit is None
        else f"{text} ({sum(each <= limit for each in samples) / len(samples):.1%} in time)"
    )


def _trouble(runs: dict[str, Measured]) -> str:
    return f"{sum(run.floods for run in runs.values())} and {sum(run.stalls for run in runs.values())}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=20, help="how many times each play is played")
    chats = parser.parse_args().chats
    configure_logs(level=logging.ERROR)
    ours = {name: measure(name, chats) for name in PLAYS}
    peer = {name: measure(name, chats, as_peer=True) for name in PLAYS}

    print("| Play | Figure | Samples | Игра | An edit for every press | Target | Met |\n" + "|---" * 7 + "|")
    for name, title, kind, share, limit in ROWS:
        samples, peers = getattr(ours[name].samples, kind), getattr(peer[name].samples, kind)
        verdict = (
            "none | "
            if limit is None
            else f"{limit} s | {'yes' if quantile(samples, share) <= limit else '**no**'}"
        )
        print(
            f"| {title} | {share:.0%} of {kind} | {len(samples):,} | {_figure(samples, share, limit)} "
            f"| {_figure(peers, share, limit)} | {verdict} |"
        )
    met = "yes" if _trouble(ours) == "0 and 0" else "**no**"
    print(f"| All of these | 429s and stalled calls | | {_trouble(ours)} | {_trouble(peer)} | none | {met} |")


if __name__ == "__main__":
    main()
