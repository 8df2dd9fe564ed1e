"""Who plays where. Every dozen chats holds each kind of chat and meets each mishap."""

from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import Literal

from benchmarks.storm.players import Custom
from benchmarks.storm.screens import NAMES
from benchmarks.storm.table import Table
from benchmarks.storm.venue import Venue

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


def seat(venue: Venue, chats: int, seed: int) -> Iterator[tuple[Table, str, Custom]]:
    """Each table, with its first mishap and the way that it first sits down."""
    telegram, customs = venue.telegram, cycle(each for each in Custom if each is not Custom.EVERYONE)
    for number in range(chats):
        kind, first_mishaps = DOZEN[number % len(DOZEN)]
        rng = Random(f"{seed}:{number}")
        people = [
            telegram.add_user(name) for name in rng.sample(NAMES, 2 if kind == "forum" else rng.randint(4, 5))
        ]
        if kind == "private":
            chat = telegram.private_chat(people[0])
            yield Table(venue, chat, None, people[:1], rng), first_mishaps[0], Custom.EVERYONE
            continue
        group = telegram.add_group(f"Чат {number}", people, people[:1], kind)
        group.add_bot()
        for mishap in first_mishaps:
            topic = group.add_topic("Игра") if kind == "forum" else None
            # A forum's tables share one budget, and would hold up a short storm.
            custom = Custom.EVERYONE if topic else next(customs)
            yield Table(venue, group, topic, people, Random(rng.random())), mishap, custom
