"""Marks, counts, swaps and the end. A move that uses up the card leaves the match needing another."""

from dataclasses import replace

from bot.games.names import Person
from bot.games.never import identity
from bot.games.never.reasons import Reason
from bot.games.never.state import MAX_CARDS, SILENT_CARDS, Never, Phase, Played, Seat
from bot.games.refusal import Refused

# A finger already on its way lands on the new card, so a card takes no presses at first.
TILE_GUARD = 1.0
CARD_GUARD = 2.0
MOST_IN_THE_AUDIENCE = 1000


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


def is_in_the_audience(match: Never, person: Person) -> bool:
    """Whether this person is out, or has no seat and none to take."""
    seat = match.seat_of(person) or identity.typed_seat_of(match, person)
    return not seat.in_play if seat else not any(each.nameless for each in match.in_play)


def answer_from_the_audience(match: Never, person: Person, *, has_done_it: bool) -> Never:
    _require_answers(match)
    if not has_done_it:
        return replace(match, audience=match.audience - {person.id})
    has_room = len(match.audience) < MOST_IN_THE_AUDIENCE
    return replace(match, audience=match.audience | {person.id}) if has_room else match


def admit(match: Never, person: Person) -> Never:
    """«Было»: a mark on one's own tile."""
    match, seat_id = _own_seat(match, person)
    return set_mark(match, person, seat_id, marked=True)


def deny(match: Never, person: Person) -> Never:
    """«Не было»: only ever an answer."""
    match, seat_id = _own_seat(match, person)
    return replace(set_mark(match, person, seat_id, marked=False), denied=match.denied | {seat_id})


def _require_answers(match: Never) -> None:
    match.require_phase(Phase.PLAY)
    if not match.takes_answers:
        raise Refused(Reason.WRONG_SCREEN)


def _own_seat(match: Never, person: Person) -> tuple[Never, int]:
    _require_answers(match)
    if seat := match.seat_of(person):
        return match, seat.id
    if is_in_the_audience(match, person):
        raise Refused(Reason.NOT_SEATED)
    return _take_a_seat(match, person, first_choice=identity.unused_seat(match) or match.seats[0])


def press_nameless(match: Never, person: Person, seat_id: int, *, marked: bool) -> tuple[Never, int]:
    """A press on a tile that showed no name. Also returns the seat that the press came to mean."""
    match.require_phase(Phase.PLAY)
    if not match.one_phone and not match.seat_of(person) and match.seat(seat_id).in_play:
        match, seat_id = _take_a_seat(match, person, first_choice=match.seat(seat_id))
    is_own = match.seat(seat_id).user == person.id
    return set_mark(match, person, seat_id, marked=marked or is_own), seat_id


def _take_a_seat(match: Never, person: Person, first_choice: Seat) -> tuple[Never, int]:
    place = match.seats.index(first_choice)
    nameless = (seat for seat in match.seats[place:] + match.seats[:place] if seat.nameless and seat.in_play)
    if (seat := identity.typed_seat_of(match, person) or next(nameless, None)) is None:
        raise Refused(Reason.NO_FREE_SEAT)
    return identity.give(replace(match, audience=match.audience - {person.id}), seat, person), seat.id


def count(match: Never, person: Person) -> Never:
    match.require_phase(Phase.PLAY)
    match.require_player(person)
    number = len(match.counted) + 1
    seats = tuple(
        _face(replace(seat, silent=_silence(match, seat, person)), number, seat.id in match.marked)
        if seat.in_play
        else seat
        for seat in match.seats
    )
    match = _put_card_away(replace(match, seats=seats), swapped=False, tallied=len(match.in_play))
    return finish(match) if len(match.in_play) <= 1 or number >= MAX_CARDS else match


def _silence(match: Never, seat: Seat, counter: Person) -> int:
    """A typed seat cannot say «Не было», so one admission shows for good that somebody is behind it."""
    is_heard = seat.id in match.marked | match.denied or seat.user == counter.id
    if is_heard or (seat.user is None and seat.marks):
        return 0
    others_awaited = [each for each in match.awaited if each is not seat and each.silent < SILENT_CARDS]
    return seat.silent + bool(match.at_a_distance and match.answered[0] and not others_awaited)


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


def _put_card_away(match: Never, *, swapped: bool, tallied: int = 0) -> Never:
    assert match.card is not None
    marked = () if swapped else tuple(sorted(match.marked))
    audience = 0 if swapped else len(match.audience)
    played = Played(match.card.id, match.card.text, marked, swapped, len(marked), audience, tallied)
    return replace(_cleared(match), history=(*match.history, played), card=None, loud=match.slow)


def _cleared(match: Never) -> Never:
    closed = replace(close_drawer(match), slow=False, reminded=False)
    return replace(closed, marked=frozenset(), denied=frozenset(), audience=frozenset())


def set_drawer(match: Never, *, is_open: bool) -> Never:
    match.require_phase(Phase.PLAY)
    return replace(match, drawer_open=True) if is_open else close_drawer(match)


def close_drawer(match: Never) -> Never:
    return replace(match, drawer_open=False, removing=False, confirming=None)


def end_early(match: Never, person: Person) -> Never:
    match.require_player(person)
    return finish(match)


def finish(match: Never) -> Never:
    """A card still open stays in `card`: it was drawn, but is not counted."""
    match.require_phase(Phase.PLAY)
    seats = tuple(replace(seat, silent=0) for seat in match.seats)
    over = replace(_cleared(match), phase=Phase.OVER, step=match.step + 1)
    return replace(over, seats=seats, dealt_at=0.0, loud=False, proposed=())
