"""A chat's deck for one level: no repeats until it runs out, then an honest reshuffle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from bot.games.never.cards import Card, Topic
from bot.games.never.state import Never

# With fewer cards than this after a reshuffle, the ones swapped in earlier matches come back too.
SMALLEST_RESHUFFLE = 20


@dataclass(frozen=True, slots=True)
class Discards:
    drawn: frozenset[str] = frozenset()
    swapped: frozenset[str] = frozenset()
    last: str = ""


def allowed(cards: Sequence[Card], topics: frozenset[Topic]) -> list[Card]:
    return [card for card in cards if card.topics <= topics]


def count_available(match: Never, cards: Sequence[Card], discards: Discards) -> Never:
    fresh = sum(card.id not in discards.drawn for card in allowed(cards, match.topics))
    return replace(match, available=fresh)


def deal(match: Never, cards: Sequence[Card], discards: Discards, rng: Random) -> tuple[Never, Discards]:
    swapped_here = {played.card for played in match.history if played.swapped}
    swapped = discards.swapped | swapped_here
    previous = match.history[-1].card if match.history else discards.last
    playable = [card for card in allowed(cards, match.topics) if card.id not in swapped_here]

    drawn = discards.drawn
    pool = [card for card in playable if card.id not in drawn and card.id != previous]
    reshuffled = not pool
    if reshuffled:
        liked = [card for card in playable if card.id not in swapped]
        returning = liked if len(liked) >= SMALLEST_RESHUFFLE else playable
        drawn -= {card.id for card in returning}
        pool = [card for card in returning if card.id != previous]

    card = rng.choice(pool)
    dealt = replace(match, card=card, step=match.step + 1, reshuffled=reshuffled)
    return dealt, Discards(drawn | {card.id}, swapped, card.id)
