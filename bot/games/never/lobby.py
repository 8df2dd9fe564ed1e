"""The three set-up screens: who plays, the level and length, the topics."""

from collections.abc import Mapping
from dataclasses import replace

from bot.games.names import Person, look
from bot.games.never import identity
from bot.games.never.cards import PRESETS, Level, Occasion, Topic
from bot.games.never.reasons import Reason
from bot.games.never.state import MIN_PLAYERS, SET_UP, Change, Never, Phase, Seat
from bot.games.refusal import Refused

QUICK_START_SEATS = 4
REMOVALS_SHOWN = 10


def open_lobby(
    last_level: Level | None = None,
    *,
    one_phone: bool = False,
    usual_topics: Mapping[Level, frozenset[Topic]] | None = None,
) -> Never:
    # The night level is chosen afresh each time: the company may have changed.
    level = Level.FRIENDS if last_level is Level.NIGHT else last_level or Level.EVERYDAY
    usual = tuple((each, topics) for each, topics in (usual_topics or {}).items() if topics != PRESETS[each])
    return Never(level, dict(usual).get(level, PRESETS[level]), one_phone, usual_topics=usual)


def join(match: Never, person: Person) -> Never:
    match.require_phase(*SET_UP)
    if match.seat_of(person):
        raise Refused(Reason.ALREADY_SEATED)
    if not (seat := identity.typed_seat_of(match, person) or identity.unused_seat(match)):
        match = match.with_new_seat()
    return identity.give(match, seat or match.seats[-1], person)


def add_name(match: Never, name: str) -> Never:
    match.require_phase(*SET_UP)
    if not (seat := identity.unused_seat(match)):
        match = match.with_new_seat()
    return identity.with_name(match, seat or match.seats[-1], name)


def remove_seat(match: Never, person: Person, seat_id: int) -> Never:
    match.require_phase(*SET_UP)
    seat = match.seat(seat_id)
    match.require_player(person)
    seats = [each for each in match.seats if each is not seat]
    # A twin added by mistake leaves no number behind.
    twins = [each for each in seats if look(each.name) == look(seat.name)]
    if len(twins) == 1 and twins[0].twin == 1:
        seats[seats.index(twins[0])] = replace(twins[0], twin=0)
    changes = match.changes
    if seat.user != person.id and not match.one_phone and not seat.nameless:
        changes = (*changes, Change(match.step, seat.id, False, person.bare, seat.name, seat.user))[
            -REMOVALS_SHOWN:
        ]
    return identity.numbered(replace(match, seats=tuple(seats), changes=changes))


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
    if len(match.seats) < MIN_PLAYERS and SET_UP.index(screen) > SET_UP.index(match.phase):
        raise Refused(Reason.TOO_FEW)
    return replace(match, phase=screen, step=match.step + 1, choosing_occasion=False)


def choose_level(match: Never, person: Person, level: Level) -> Never:
    match.require_phase(Phase.LEVEL)
    match.require_player(person)
    return match if level is match.level else replace(match, level=level, topics=match.topics_for(level))


def choose_lives(match: Never, person: Person, lives: int) -> Never:
    match.require_phase(Phase.LEVEL)
    match.require_player(person)
    return replace(match, chosen_lives=lives)


def offer_occasions(match: Never, person: Person) -> Never:
    match.require_phase(Phase.LEVEL)
    match.require_player(person)
    return replace(match, choosing_occasion=True, step=match.step + 1)


def choose_occasion(match: Never, person: Person, occasion: Occasion | None) -> Never:
    return replace(offer_occasions(match, person), occasion=occasion, choosing_occasion=False)


def set_own_phrases(match: Never, person: Person, *, is_open: bool) -> Never:
    match.require_phase(Phase.TOPICS)
    match.require_player(person)
    return replace(match, own_closed=not is_open)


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
    return replace(
        match, phase=Phase.PLAY, seats=seats, starters=len(seats), changes=(), usual_topics=(), more_cards=()
    )


def regroup(
    finished: Never, person: Person, usual_topics: Mapping[Level, frozenset[Topic]] | None = None
) -> Never:
    """The first screen again, with the same company. A topic that they closed is closed on every level."""
    finished.require_phase(Phase.OVER)
    finished.require_player(person)
    company = tuple(
        Seat(seat.id, seat.name, seat.user, aliases=seat.aliases, twin=seat.twin)
        for seat in finished.seats
        if not seat.removed and not seat.gone
    )
    closed = PRESETS[finished.level] - finished.topics
    usual = {level: topics - closed for level, topics in {**PRESETS, **(usual_topics or {})}.items()}
    usual[finished.level] = finished.topics
    lobby = open_lobby(finished.level, one_phone=finished.one_phone, usual_topics=usual)
    lobby = replace(lobby, occasion=finished.occasion, own_closed=finished.own_closed)
    return replace(lobby, seats=company, next_seat=finished.next_seat, chosen_lives=finished.chosen_lives)


def rematch(finished: Never, person: Person) -> Never:
    """The same company and settings, ready for a card."""
    lobby = replace(
        regroup(finished, person), phase=Phase.TOPICS, level=finished.level, topics=finished.topics
    )
    chosen_lives = lobby.chosen_lives if lobby.lives == finished.lives else finished.lives
    return start(replace(lobby, chosen_lives=chosen_lives), person)
