"""Who plays where. Every dozen chats holds each kind of chat and meets each mishap."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Literal

from benchmarks.storm.screens import NAMES
from benchmarks.storm.table import Table
from bot.playground.emulator import Emulator

# A kind of chat, and the first mishap of each of its tables.
DOZEN: tuple[tuple[Literal["group", "supergroup", "forum", "private"], tuple[str, ...]], ...] = (
    ("group", ("upgrade, old chat first",)),
    ("group", ("upgrade, new chat first",)),
    ("group", ("upgrade, no notice",)),
    ("group", ("kick",)),
    ("group", ("deleted board",)),
    ("supergroup", ("mute",)),
    ("supergroup", ("kick",)),
    ("supergroup", ("anonymous /stop",)),
    ("supergroup", ("deleted board",)),
    ("forum", ("closed topic",)),
    ("forum", ("closed topic", "anonymous /stop")),
    ("private", ("block",)),
)


def seat(telegram: Emulator, chats: int, seed: int, tally: Counter[str]) -> Iterator[tuple[Table, str]]:
    """Each table, with its first mishap."""
    for number in range(chats):
        kind, first_mishaps = DOZEN[number % len(DOZEN)]
        rng = Random(f"{seed}:{number}")
        people = [telegram.add_user(name) for name in rng.sample(NAMES, rng.randint(2, 4))]
        if kind == "private":
            chat = telegram.private_chat(people[0])
            yield Table(telegram, chat, None, people[:1], rng, tally), first_mishaps[0]
            continue
        group = telegram.add_group(f"Чат {number}", people, people[:1], kind)
        group.add_bot()
        for mishap in first_mishaps:
            topic = group.add_topic("Игра") if kind == "forum" else None
            yield Table(telegram, group, topic, people, Random(rng.random()), tally), mishap
