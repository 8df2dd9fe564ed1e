"""Own phrases and an occasion's cards. They share every second turn, and never come back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from bot.games.never import deck
from bot.games.never.cards import OWN, Card, Level, Occasion, Topic
from bot.games.never.deck import Discards
from bot.games.never.state import Never

RUNNING_LOW = 20

Shelves = Mapping[Level | Occasion, tuple[Sequence[Card], Discards]]


def is_their_turn(match: Never) -> bool:
    return bool(match.history) and not match.extra


def open_phrases(match: Never, own: Sequence[Card]) -> list[Card]:
    return [] if match.own_closed else deck.allowed(own, match.topics)


def deal(match: Never, own: Sequence[Card], of_the_occasion: Sequence[Card], rng: Random) -> Never | None:
    """None if it is the deck's turn. Both lists hold only cards that the chat has not seen."""
    piles = [pile for pile in (open_phrases(match, own), of_the_occasion) if pile]
    if not piles or not is_their_turn(match):
        return None
    card = rng.choice(rng.choice(piles))
    return replace(match, card=card, step=match.step + 1, reshuffled=False, extra=True)


def without_the_swapped_phrase(match: Never) -> Never:
    last = match.history[-1] if match.history else None
    if last and last.swapped and last.card.startswith(OWN):
        return replace(match, history=(*match.history[:-1], replace(last, card=OWN, text="")))
    return match


def take_stock(match: Never, shelves: Shelves, own: Sequence[Card]) -> Never:
    """Counts the fresh cards and, when they run low, finds the best level, topic and occasion for more."""

    def supply(settings: Never) -> int:
        names = (settings.level, *([settings.occasion] if settings.occasion in shelves else []))
        in_decks = sum(len(deck.fresh(settings, *shelves[name])) for name in names if name)
        return in_decks + len(open_phrases(settings, own))

    available = supply(match)
    if available >= RUNNING_LOW:
        return replace(match, available=available, more_cards=())
    choices: list[dict[Level | Topic | Occasion, Never]] = [
        {each: replace(match, topics=match.topics | {each}) for each in Topic},
        {each: replace(match, level=each, topics=match.topics_for(each)) for each in Level},
        {each: replace(match, occasion=each) for each in Occasion if each in shelves},
    ]
    gains = [{each: supply(settings) - available for each, settings in kind.items()} for kind in choices]
    best = (max(kind.items(), key=lambda pair: pair[1]) for kind in gains if kind)
    return replace(match, available=available, more_cards=tuple(pair for pair in best if pair[1] > 0))
