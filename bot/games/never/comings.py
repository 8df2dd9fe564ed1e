"""Latecomers and leavers. A seat that has faced a card never goes away, so its lives cannot be reset."""

from collections.abc import Set
from dataclasses import replace

from bot.games.names import Person
from bot.games.never import identity, lobby
from bot.games.never.play import close_drawer, finish
from bot.games.never.reasons import Reason
from bot.games.never.state import MAX_PLAYERS, SET_UP, Change, Never, Phase, Seat
from bot.games.refusal import Refused

# Of each kind, so that arrivals cannot push out who removed whom.
CHANGES_SHOWN = MAX_PLAYERS


def _fewest_lives(match: Never) -> int:
    return min(seat.lives for seat in match.in_play)


def enter(match: Never, person: Person) -> Never:
    match.require_phase(Phase.PLAY)
    match = replace(match, audience=match.audience - {person.id})
    if seat := match.seat_of(person):
        return bring_back(match, seat)
    if seat := identity.typed_seat_of(match, person):
        if seat.removed and identity.keys_of(seat) & match.barred_names:
            raise Refused(Reason.BARRED)
        match = identity.give(match, seat, person)
        return close_drawer(match) if seat.in_play else bring_back(match, match.seat(seat.id))
    match, seat = _free_seat(match)
    return _announce(identity.give(match, seat, person), Change(match.step, seat.id, entered=True))


def enter_by_name(match: Never, name: str) -> Never:
    """For someone who has no button of their own to press."""
    match.require_phase(Phase.PLAY)
    match, seat = _free_seat(match)
    return _announce(identity.with_name(match, seat, name), Change(match.step, seat.id, entered=True))


def bring_back(match: Never, seat: Seat) -> Never:
    if not seat.removed or not seat.lives:
        raise Refused(Reason.ALREADY_SEATED if seat.in_play else Reason.NO_WAY_BACK)
    lives = min(seat.lives, _fewest_lives(match))
    back = replace(seat, removed=False, gone=False, late=True, lives=lives, silent=0)
    match = replace(match, audience=match.audience - {seat.user})
    return _announce(match.with_seat(back), Change(match.step, seat.id, entered=True))


def _free_seat(match: Never) -> tuple[Never, Seat]:
    # On one phone «Игрок 2» is somebody, whether or not they have admitted anything.
    if not match.one_phone and (seat := identity.unused_seat(match)):
        return match, seat
    match = match.with_new_seat(lives=_fewest_lives(match))
    seat = replace(match.seats[-1], late=True)
    return match.with_seat(seat), seat


def set_removing(match: Never, person: Person, *, is_on: bool) -> Never:
    match.require_phase(Phase.PLAY)
    match.require_player(person)
    return replace(match, drawer_open=True, removing=is_on, confirming=None)


def ask_before_removing(match: Never, person: Person, seat_id: int) -> Never:
    return replace(set_removing(match, person, is_on=True), confirming=seat_id)


def remove(match: Never, person: Person, seat_id: int) -> Never:
    match.require_phase(Phase.PLAY)
    match.require_player(person)
    seat = match.seat(seat_id)
    if not seat.in_play and not (person.is_admin and seat in match.removable):
        raise Refused(Reason.SEAT_IS_OUT)
    by = None if match.one_phone or seat.user == person.id else person.bare
    match = match.with_seat(replace(seat, removed=True))
    match = replace(match, marked=match.marked - {seat_id}, denied=match.denied - {seat_id})
    match = _announce(match, Change(match.step, seat_id, entered=False, by=by))
    return finish(match) if len(match.in_play) <= 1 else match


def bar(match: Never, removed: Seat) -> Never:
    """After an admin's removal. A typed name cannot be typed again, and one that never played is wiped."""
    if removed.user is not None or removed.nameless:
        return match
    match = replace(match, barred_names=match.barred_names | identity.keys_of(removed))
    if match.phase in SET_UP or not removed.late or removed.cards:
        return match
    changes = (
        replace(each, name=removed.name) if each.seat == removed.id else each
        for each in match.changes
        if each.seat != removed.id or not each.entered
    )
    seats = (seat for seat in match.seats if seat.id != removed.id)
    return replace(match, seats=tuple(seats), changes=tuple(changes))


def leave_the_chat(match: Never, person: Person) -> Never:
    # A typed first name may be a namesake who has no phone; a typed @username is theirs.
    typed = identity.typed_seat_of(match, person)
    if typed and typed.name.startswith("@") and not match.seat_of(person):
        match = match.with_seat(replace(typed, user=person.id))
    if (seat := match.seat_of(person)) is None:
        return match
    if match.phase in SET_UP:
        return lobby.remove_seat(match, person, seat.id)
    match = match.with_seat(replace(seat, gone=True))
    return remove(match, person, seat.id) if seat.in_play and not match.over else match


def without_users(finished: Never, users: Set[int]) -> Never:
    """They keep their place in the results, and get none in the next match."""
    seats = (replace(seat, gone=True) if seat.user in users else seat for seat in finished.seats)
    return replace(finished, seats=tuple(seats))


def _announce(match: Never, change: Change) -> Never:
    """A seat's later coming or going replaces its earlier one."""
    kept = [
        each
        for each in match.changes
        if each.step >= match.step - 1 and (each.seat != change.seat or (each.by and change.entered))
    ]
    alike = [each for each in (*kept, change) if each.entered == change.entered][-CHANGES_SHOWN:]
    others = [each for each in kept if each.entered != change.entered]
    return close_drawer(replace(match, changes=(*others, *alike)))
