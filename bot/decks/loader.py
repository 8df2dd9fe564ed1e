"""Reads a folder of card files, and refuses it with a list of all its mistakes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.decks.lines import DeckError as DeckError
from bot.decks.lines import refuse_repeats
from bot.decks.never_files import FEWEST_UNTAGGED as FEWEST_UNTAGGED
from bot.decks.never_files import TOPICS as TOPICS
from bot.decks.never_files import cards_of, occasion_cards, read_level, read_occasion
from bot.decks.story_files import FEWEST_IN_PILE as FEWEST_IN_PILE
from bot.decks.story_files import GOAL_KINDS as GOAL_KINDS
from bot.decks.story_files import LONGEST_IN_PILE as LONGEST_IN_PILE
from bot.decks.story_files import read_pile, story_cards
from bot.decks.story_guide import read_guide
from bot.games.never.cards import LONGEST_PHRASE as LONGEST_PHRASE
from bot.games.never.cards import OPENING as OPENING
from bot.games.never.cards import Card, Level, Occasion
from bot.games.story.cards import Guide, Pile, Piles

BUNDLED = Path(__file__).parent
# Every operator's folder has had these, so one that is missing was lost. Any other file is optional.
REQUIRED = frozenset(
    {
        "never/everyday.txt",
        "never/friends.txt",
        "never/night.txt",
        "story/collapses.txt",
        "story/complications.txt",
        "story/elements.txt",
        "story/epilogue.txt",
        "story/goals.txt",
        "story/names.txt",
        "story/places.txt",
        "story/seizures.txt",
    }
)


@dataclass(frozen=True)
class Decks:
    never: Mapping[Level, tuple[Card, ...]]
    story: Piles
    occasions: Mapping[Occasion, tuple[Card, ...]] = field(default_factory=dict)
    # The files that the operator's folder lacks, read from the bundled one.
    borrowed: tuple[str, ...] = field(default=(), compare=False)
    guide: Guide = field(default_factory=Guide)

    @property
    def phrases(self) -> list[Card]:
        return [card for cards in (*self.never.values(), *self.occasions.values()) for card in cards]


def load_decks(folder: Path | None = None) -> Decks:
    folder = folder or BUNDLED
    if not os.access(folder / "never", os.F_OK):
        raise DeckError(
            f"{folder / 'never' / Level.EVERYDAY}.txt: cannot be read (no such folder); "
            f"point BOT_DECKS at a copy of {BUNDLED}."
        )
    borrowed = []

    def find(name: str) -> Path:
        if name in REQUIRED or os.path.lexists(folder / name):
            return folder / name
        borrowed.append(name)
        return BUNDLED / name

    levels = {level: read_level(find(f"never/{level}.txt")) for level in Level}
    occasions = {each: read_occasion(find(f"occasions/{each}.txt")) for each in Occasion}
    piles = {pile: read_pile(find(f"story/{pile}.txt"), pile) for pile in Pile}
    guide, guide_files = read_guide(find, piles, BUNDLED)
    own = [file for file in (*levels.values(), *occasions.values()) if file.path.parents[1] == folder]
    refuse_repeats(own)
    files = (*levels.values(), *occasions.values(), *piles.values(), *guide_files)
    if mistakes := [mistake for file in files for mistake in file.mistakes]:
        raise DeckError("\n".join(mistakes))
    return Decks(
        {level: cards_of(file.lines) for level, file in levels.items()},
        {pile: story_cards(file) for pile, file in piles.items()},
        {each: occasion_cards(file, levels.values(), own) for each, file in occasions.items()},
        tuple(borrowed),
        guide,
    )
