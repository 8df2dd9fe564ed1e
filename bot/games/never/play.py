"""Marks, counts, swaps and the end. A move that uses up the card leaves the match needing another."""

from dataclasses import replace

from bot.games.names import Person
from bot.games.never.reasons import Reason
from bot.games.never.state import MAX_CARDS, Never, Phase, Played, Seat
from bot.games.refusal import Refused

# A finger already on its way lands on the new card, so a card takes no presses at first.
TILE_GUARD = 1.0
CARD_GUARD = 2.0


def require_time_to_read(card_age: float, guard: float) -> None:
    if card_age < guard:
        raise Refused(Reason.TOO_SOON)


def set_mark(match: Never, person: Person, seat_id: int, *, marked: bool) -> Never:
    match.require_phase(Phase.PLAY)
    seat = match.seat(seat_id)
    if not seat.in_play:
        raise Refused(Reason.SEAT_IS_OUT)
    if seat.user not in (None, person.id):
        raise Refused(Reason.NOT_YOUR_SEAT)
    if marked:
        return replace(match, marked=match.marked | {seat_id}, denied=match.denied - {seat_id})
    return replace(match, marked=match.marked - {seat_id})


def deny(match: Never, person: Person) -> Never:
    """«Не было»: only ever an answer. Nothing waits for it."""
    match.require_phase(Phase.PLAY)
    if not match.at_a_distance:
        raise Refused(Reason.WRONG_SCREEN)
    seat = match.seat_of(person)
    if seat is None and not any(each.nameless for each in match.in_play):
        raise Refused(Reason.NOT_SEATED)
    seat = seat or _take_nameless(match, person, first_choice=match.seats[0])
    match = set_mark(match.with_seat(seat), person, seat.id, marked=False)
    return replace(match, denied=match.denied | {seat.id})


def press_nameless(match: Never, person: Person, seat_id: int, *, marked: bool) -> tuple[Never, int]:
    """A press on a tile that showed no name. Also returns the seat that the press came to mean."""
    match.require_phase(Phase.PLAY)
    wanted = match.seat(seat_id)
    if not match.one_phone and not match.seat_of(person) and wanted.in_play:
        wanted = _take_nameless(match, person, first_choice=wanted)
        match = match.with_seat(wanted)
    return set_mark(match, person, wanted.id, marked=marked or wanted.user == person.id), wanted.id


def _take_nameless(match: Never, person: Person, first_choice: Seat) -> Seat:
    place = match.seats.index(first_choice)
    for seat in match.seats[place:] + match.seats[:place]:
        if seat.nameless and seat.in_play:
            return replace(seat, name=person.name, user=person.id)
    raise Refused(Reason.NO_FREE_SEAT)


def count(match: Never, person: Person) -> Never:
    match.require_phase(Phase.PLAY)
    match.require_player(person)
    number = len(match.counted) + 1
    seats = tuple(
        _face(seat, number, seat.id in match.marked) if seat.in_play else seat for seat in match.seats
    )
    match = _put_card_away(replace(match, seats=seats), swapped=False)
    return finish(match) if len(match.in_play) <= 1 or number >= MAX_CARDS else match


def _face(seat: Seat, card_number: int, marked: bool) -> Seat:
    lives = seat.lives - marked
    return replace(
        seat,
        lives=lives,
        out_on=None if lives else card_number,
        marks=seat.marks + marked,
        cards=seat.cards + 1,
    )


def swap(match: Never, person: Person) -> Never:
    match.require_phase(Phase.PLAY)
    match.require_player(person)
    if not match.swaps_left:
        raise Refused(Reason.NO_SWAPS_LEFT)
    return _put_card_away(match, swapped=True)


def _put_card_away(match: Never, *, swapped: bool) -> Never:
    assert match.card is not None
    marked = () if swapped else tuple(sorted(match.marked))
    played = Played(match.card.id, match.card.text, marked, swapped, len(marked))
    return replace(_cleared(match), history=(*match.history, played), card=None)


def _cleared(match: Never) -> Never:
    return replace(match, marked=frozenset(), denied=frozenset(), drawer_open=False, removing=False)


def set_drawer(match: Never, *, is_open: bool) -> Never:
    match.require_phase(Phase.PLAY)
    return replace(match, drawer_open=is_open, removing=match.removing and is_open)


def end_early(match: Never, person: Person) -> Never:
    match.require_player(person)
    return finish(match)


def finish(match: Never) -> Never:
    """A card still open stays in `card`: it was drawn, but is not counted."""
    match.require_phase(Phase.PLAY)
    return replace(_cleared(match), phase=Phase.OVER, step=match.step + 1)
