"""The referee's own account of «Я никогда не», written from the rules of the game and not from the bot."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from benchmarks.storm.screens import Reply, Results, Screen, Stage, read_toast
from bot.playground.emulator import Press


class Verb(Enum):
    IGRA = auto()
    STOP = auto()
    JOIN = auto()
    NEXT = auto()
    THREE_LIVES = auto()
    MARK = auto()
    UNMARK = auto()
    COUNT = auto()
    SWAP = auto()
    REMATCH = auto()


# A new card turns these away for a second or two, by the bot's clock, which the referee cannot see.
GUARDED = (Verb.JOIN, Verb.NEXT, Verb.REMATCH, Verb.MARK, Verb.UNMARK, Verb.COUNT, Verb.SWAP)


@dataclass(frozen=True)
class Move:
    """A command, or a press on the screen `on`. `names` are those typed, or the tile's."""

    verb: Verb
    by: str
    names: tuple[str, ...] = ()
    on: Screen | None = None
    press: Press | None = None

    @property
    def toast(self) -> str:
        """What the bot said of it, even if Telegram found the answer too old to show."""
        return next((answer.text for answer in self.press.answers if answer.text), "") if self.press else ""

    @property
    def reply(self) -> Reply:
        reply = read_toast(self.toast)
        # Some moves succeed with an empty toast, so a refusal that follows one may be of a second delivery.
        if reply is Reply.REFUSED and self.press and not self.press.answers[0].text:
            return Reply.UNKNOWN
        return reply

    def __str__(self) -> str:
        said = f" → «{self.toast}»" if self.toast else ""
        return " ".join((f"{self.by}:", self.verb.name.lower(), *self.names)) + said


class Card(NamedTuple):
    # The deck is the bot's, so a phrase is learnt from the first screen that shows it.
    phrase: str = ""
    marked: frozenset[str] = frozenset()
    ever_marked: frozenset[str] = frozenset()
    swapped: bool = False


class Match(NamedTuple):
    id: int | None = None
    stage: Stage = Stage.PLAYERS
    seats: tuple[str, ...] = ()
    own_seats: frozenset[str] = frozenset()
    full_lives: int = 5
    played: tuple[Card, ...] = ()
    card: Card | None = None

    def lives(self, name: str, after: int | None = None) -> int:
        return self.full_lives - sum(name in card.marked for card in self.played[:after])


# A table's matches, oldest first.
World = tuple[Match, ...]


def apply(world: World, move: Move) -> World | None:
    """The world after a move that the guard let through, or None if the rules refuse it."""
    match = world[-1] if world else None
    if move.verb is Verb.IGRA and (match is None or match.stage is Stage.OVER):
        return (*world, Match(seats=move.names))
    if match is None or (move.on and not _is_current(match, move.on)):
        return None
    if move.verb is Verb.REMATCH:
        return (*world, match._replace(id=None, stage=Stage.PLAY, played=(), card=Card()))
    changed = _play(match, move) if match.stage is Stage.PLAY else _set_up(match, move)
    return (*world[:-1], changed) if changed else None


def _is_current(match: Match, screen: Screen) -> bool:
    return screen.position == (match.id, match.stage, len(match.played) if match.stage is Stage.PLAY else 0)


def _set_up(match: Match, move: Move) -> Match | None:
    if move.verb is Verb.IGRA:
        return match._replace(seats=(*match.seats, *move.names)[:10])
    if move.verb is Verb.JOIN and move.by not in match.own_seats:
        return match._replace(seats=(*match.seats, move.by), own_seats=match.own_seats | {move.by})
    if move.verb is Verb.THREE_LIVES:
        return match._replace(full_lives=3)
    if move.verb is Verb.NEXT and len(match.seats) >= 2:
        stage = Stage(match.stage + 1)
        return match._replace(stage=stage, card=Card() if stage is Stage.PLAY else None)
    return None


def _play(match: Match, move: Move) -> Match | None:
    card = match.card
    assert card is not None
    if move.verb is Verb.STOP:
        return match._replace(stage=Stage.OVER)
    if move.verb in (Verb.MARK, Verb.UNMARK):
        [name] = move.names
        if not match.lives(name) or (name in match.own_seats and name != move.by):
            return None
        marked = card.marked | {name} if move.verb is Verb.MARK else card.marked - {name}
        return match._replace(card=card._replace(marked=marked, ever_marked=card.ever_marked | marked))
    if move.verb is Verb.SWAP and sum(each.swapped for each in match.played) < 3:
        return match._replace(played=(*match.played, Card(card.phrase, swapped=True)), card=Card())
    if move.verb is Verb.COUNT:
        match = match._replace(played=(*match.played, Card(card.phrase, card.marked)), card=Card())
        is_over = sum(match.lives(name) > 0 for name in match.seats) <= 1
        return match._replace(stage=Stage.OVER, card=None) if is_over else match
    return None


def witness(world: World, screen: Screen) -> World | None:
    """The world with what the screen taught, or None if it never looked so. A screen may lag."""
    for place, match in enumerate(world):
        if match.id in (screen.match, None):
            seen = _witness(match._replace(id=screen.match), screen)
            return (*world[:place], seen, *world[place + 1 :]) if seen else None
    return None


def _witness(match: Match, screen: Screen) -> Match | None:
    if screen.stage > match.stage:
        return None
    if screen.stage is Stage.OVER:
        return match if screen.results == results_of(match) else None
    if screen.stage is not Stage.PLAY:
        return match if screen.seats == match.seats[: len(screen.seats)] else None

    cards = (*match.played, match.card)
    card = cards[screen.card] if 0 <= screen.card < len(cards) else None
    if (
        card is None
        or card.phrase not in ("", screen.phrase)
        or screen.seats != match.seats
        or screen.counted != sum(not each.swapped for each in match.played[: screen.card])
        or any(tile.lives != match.lives(tile.name, screen.card) for tile in screen.tiles)
    ):
        return None
    if screen.card < len(match.played):
        return match
    if any(tile.marked and tile.name not in card.ever_marked for tile in screen.tiles):
        return None
    return match._replace(card=card._replace(phrase=screen.phrase))


def results_of(match: Match) -> Results:
    def among(names: frozenset[str]) -> tuple[str, ...]:
        return tuple(name for name in match.seats if name in names)

    def out_after(cards: int) -> tuple[str, ...]:
        return tuple(name for name in match.seats if not match.lives(name, cards))

    counted = [card for card in match.played if not card.swapped]
    lives = {name: match.lives(name) for name in match.seats} if counted else {}
    best = max(lives.values(), default=0)
    most_marks = max((len(card.marked) for card in counted), default=0)
    hottest = [card for card in counted if card.marked and len(card.marked) == most_marks]
    return Results(
        lives=tuple(lives.items()),
        counted=len(counted),
        drawn=len(match.played) + (match.card is not None),
        winners=tuple(name for name, left in lives.items() if left == best > 0),
        lost_by_all=bool(counted) and not best,
        question=(hottest[0].phrase, among(hottest[0].marked)) if hottest else None,
        coldest=next((card.phrase for card in counted if not card.marked), None),
        first_out=next(filter(None, map(out_after, range(len(match.played) + 1))), ()),
        clean_sheets=tuple(name for name, left in lives.items() if left == match.full_lives),
        chronicle=tuple((card.phrase, among(card.marked)) for card in counted),
        swapped=tuple(card.phrase for card in match.played if card.swapped),
    )
