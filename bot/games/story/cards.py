from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Pile(StrEnum):
    GOALS = "goals"
    COMPLICATIONS = "complications"
    PLACES = "places"
    ELEMENTS = "elements"
    SEIZURES = "seizures"
    COLLAPSES = "collapses"
    EPILOGUE = "epilogue"
    NAMES = "names"


@dataclass(frozen=True, slots=True)
class StoryCard:
    id: str
    text: str
    kind: str = ""


Piles = Mapping[Pile, tuple[StoryCard, ...]]


class Cue(StrEnum):
    """Piles of words that help the telling, and change nothing in the game."""

    OPENINGS = "openings"
    SECRET_QUESTIONS = "secret_questions"
    SUCCESSES = "successes"
    HINTS = "hints"


# Scenes take them in turn.
HINT_KINDS = ("мир", "время", "прошлое", "ритм")


@dataclass(frozen=True, slots=True)
class Local:
    """Someone met at a place: who they are and what they want, and their first line."""

    wants: str
    says: str


@dataclass(frozen=True)
class Guide:
    """Questions and locals are found by the text of their goal or place."""

    cues: Mapping[Cue, tuple[StoryCard, ...]] = field(default_factory=dict)
    goal_questions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    locals: Mapping[str, Local] = field(default_factory=dict)
