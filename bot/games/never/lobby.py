"""The three set-up screens: who plays, the level and length, the topics."""

from dataclasses import replace

from bot.games.names import Person
from bot.games.never.cards import PRESETS, Level, Topic
from bot.games.never.reasons import Reason
from bot.games.never.state import MIN_PLAYERS, SET_UP, Never, Phase, Seat
from bot.games.refusal import Refused

QUICK_START_SEATS = 4


def open_lobby(last_level: Level | None = None, *, one_phone: bool = False) -> Never:
    # The night level is chosen afresh each time: the company may have changed.
    level = Level.FRIENDS if last_level is Level.NIGHT else last_level or Level.EVERYDAY
    return Never(level, PRESETS[level], one_phone)


def join(match: Never, person: Person) -> Never:
    match.require_phase(*SET_UP)
    if match.seat_of(person):
        raise Refused(Reason.ALREADY_SEATED)
    for seat in match.seats:
        if seat.nameless:
            return match.with_seat(replace(seat, name=person.name, user=person.id))
    return match.with_new_seat(person.name, person.id)


def add_name(match: Never, name: str) -> Never:
    match.require_phase(*SET_UP)
    return match.with_new_seat(name)


def remove_seat(match: Never, person: Person, seat_id: int) -> Never:
    match.require_phase(Phase.PLAYERS)
    if match.seat(seat_id).user not in (None, person.id):
        raise Refused(Reason.NOT_YOUR_SEAT)
    return replace(match, seats=tuple(seat for seat in match.seats if seat.id != seat_id))


def quick_start(match: Never, person: Person) -> Never:
    match.require_phase(Phase.PLAYERS)
    if not match.one_phone and not match.seat_of(person):
        match = join(match, person)
    while len(match.seats) < QUICK_START_SEATS:
        match = match.with_new_seat()
    return go_to(match, person, Phase.LEVEL)


def go_to(match: Never, person: Person, screen: Phase) -> Never:
    match.require_phase(*SET_UP)
    if screen not in SET_UP or abs(SET_UP.index(screen) - SET_UP.index(match.phase)) != 1:
        raise Refused(Reason.WRONG_SCREEN)
    match.require_player(person)
    if len(match.seats) < MIN_PLAYERS:
        raise Refused(Reason.TOO_FEW)
    return replace(match, phase=screen, step=match.step + 1)


def choose_level(match: Never, person: Person, level: Level) -> Never:
    match.require_phase(Phase.LEVEL)
    match.require_player(person)
    return match if level is match.level else replace(match, level=level, topics=PRESETS[level])


def choose_lives(match: Never, person: Person, lives: int) -> Never:
    match.require_phase(Phase.LEVEL)
    match.require_player(person)
    return replace(match, chosen_lives=lives)


def set_topic(match: Never, person: Person, topic: Topic, *, is_open: bool) -> Never:
    match.require_phase(Phase.TOPICS)
    match.require_player(person)
    return replace(match, topics=match.topics | {topic} if is_open else match.topics - {topic})


def start(match: Never, person: Person) -> Never:
    match.require_phase(Phase.TOPICS)
    match.require_player(person)
    if len(match.seats) < MIN_PLAYERS:
        raise Refused(Reason.TOO_FEW)
    seats = tuple(replace(seat, lives=match.lives) for seat in match.seats)
    return replace(match, phase=Phase.PLAY, seats=seats, starters=len(seats))


def regroup(finished: Never, person: Person) -> Never:
    """The first screen again, with the same company."""
    finished.require_phase(Phase.OVER)
    finished.require_player(person)
    company = tuple(Seat(seat.id, seat.name, seat.user) for seat in finished.seats if not seat.removed)
    lobby = open_lobby(finished.level, one_phone=finished.one_phone)
    return replace(lobby, seats=company, next_seat=finished.next_seat, chosen_lives=finished.chosen_lives)


def rematch(finished: Never, person: Person) -> Never:
    """The same company and settings, ready for a card."""
    lobby = regroup(finished, person)
    settings = replace(lobby, level=finished.level, topics=finished.topics)
    return start(replace(settings, phase=Phase.TOPICS), person)
