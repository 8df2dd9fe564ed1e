from collections.abc import Mapping
from dataclasses import dataclass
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
