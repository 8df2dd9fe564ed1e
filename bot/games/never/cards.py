from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    EVERYDAY = "everyday"
    FRIENDS = "friends"
    NIGHT = "night"


class Topic(StrEnum):
    LOVE = "love"
    BODY = "body"
    MISCHIEF = "mischief"


PRESETS: dict[Level, frozenset[Topic]] = {
    Level.EVERYDAY: frozenset(),
    Level.FRIENDS: frozenset({Topic.LOVE, Topic.MISCHIEF}),
    Level.NIGHT: frozenset(Topic),
}


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    text: str
    topics: frozenset[Topic] = frozenset()
