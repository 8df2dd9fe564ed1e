"""Latecomers and leavers. A seat never goes away during a match, so tiles keep their places."""

from dataclasses import replace

from bot.games.names import Person
from bot.games.never.play import finish
from bot.games.never.reasons import Reason
from bot.games.never.state import Change, Never, Phase
from bot.games.refusal import Refused

CHANGES_SHOWN = 2


def _fewest_lives(match: Never) -> int:
    return min(seat.lives for seat in match.in_play)


def enter(match: Never, person: Person) -> Never:
    match.require_phase(Phase.PLAY)
    seat = match.seat_of(person)
    if seat is None:
        return _seat_newcomer(match, person.name, person.id)
    if not seat.removed:
        raise Refused(Reason.ALREADY_SEATED if seat.in_play else Reason.NO_WAY_BACK)
    back = replace(seat, removed=False, late=True, lives=min(seat.lives, _fewest_lives(match)))
    return _announce(match.with_seat(back), Change(match.step, seat.id, entered=True))


def enter_by_name(match: Never, name: str) -> Never:
    """For one phone, where nobody has a button of their own to press."""
    match.require_phase(Phase.PLAY)
    return _seat_newcomer(match, name, None)


def _seat_newcomer(match: Never, name: str, user: int | None) -> Never:
    match = match.with_new_seat(name, user, _fewest_lives(match))
    seat = replace(match.seats[-1], late=True)
    return _announce(match.with_seat(seat), Change(match.step, seat.id, entered=True))


def set_removing(match: Never, person: Person, *, is_on: bool) -> Never:
    match.require_phase(Phase.PLAY)
    match.require_player(person)
    return replace(match, drawer_open=True, removing=is_on)


def remove(match: Never, person: Person, seat_id: int) -> Never:
    match.require_phase(Phase.PLAY)
    match.require_player(person)
    seat = match.seat(seat_id)
    if not seat.in_play:
        raise Refused(Reason.SEAT_IS_OUT)
    by = None if match.one_phone or seat.user == person.id else person
    match = match.with_seat(replace(seat, removed=True))
    match = replace(match, marked=match.marked - {seat_id}, denied=match.denied - {seat_id})
    match = _announce(match, Change(match.step, seat_id, entered=False, by=by))
    return finish(match) if len(match.in_play) <= 1 else match


def _announce(match: Never, change: Change) -> Never:
    changes = (*match.changes, change)[-CHANGES_SHOWN:]
    return replace(match, changes=changes, drawer_open=False, removing=False)
