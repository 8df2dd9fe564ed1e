"""Random play, legal or not, by players and strangers, over several matches with one small deck."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.names import Person
from bot.games.never import comings, lobby, play
from bot.games.never.cards import Card, Level, Topic
from bot.games.never.deck import Discards, deal
from bot.games.never.results import hide_answers, sum_up
from bot.games.never.state import Phase
from bot.games.refusal import Refused
from bot.storage import states
from bot.storage.states import Game

PEOPLE = [Person(number, f"Имя {number % 5}") for number in range(1, 13)]
TAGS = [(), (), (Topic.LOVE,), (Topic.BODY,), (Topic.MISCHIEF, Topic.LOVE)]
DECK = [Card(f"c{n}", f"Я никогда не {n}", frozenset(TAGS[n % 5])) for n in range(15)]


def random_move(match, rng):
    person = rng.choice(PEOPLE)
    seat = rng.choice(match.seats) if match.seats else None
    seat_id = seat.id if seat else 99
    owner = next((each for each in PEOPLE if seat and each.id == seat.user), person)
    set_up = [
        (6, lambda: lobby.join(match, person)),
        (1, lambda: lobby.add_name(match, "Оля")),
        (1, lambda: lobby.remove_seat(match, person, seat_id)),
        (1, lambda: lobby.quick_start(match, person)),
        (12, lambda: lobby.go_to(match, owner, rng.choice(list(Phase)))),
        (1, lambda: lobby.choose_level(match, owner, rng.choice(list(Level)))),
        (2, lambda: lobby.choose_lives(match, owner, rng.choice([3, 3, 5]))),
        (2, lambda: lobby.set_topic(match, owner, rng.choice(list(Topic)), is_open=rng.random() < 0.5)),
        (5, lambda: lobby.start(match, owner)),
    ]
    in_play = [
        (
            60,
            lambda: play.set_mark(
                match, rng.choice([owner, owner, person]), seat_id, marked=rng.random() < 0.9
            ),
        ),
        (5, lambda: play.press_nameless(match, person, seat_id, marked=rng.random() < 0.9)[0]),
        (4, lambda: play.deny(match, person)),
        (3, lambda: comings.enter(match, person)),
        (0.5, lambda: comings.enter_by_name(match, "Петя")),
        (2, lambda: comings.remove(match, owner, seat_id)),
        (20, lambda: play.count(match, owner)),
        (5, lambda: play.swap(match, owner)),
        (2, lambda: play.set_drawer(match, is_open=True)),
        (0.3, lambda: play.end_early(match, person)),
        (5, lambda: lobby.rematch(match, owner)),
        (2, lambda: lobby.regroup(match, owner)),
    ]
    weights, moves = zip(*set_up, *in_play, strict=True)
    return rng.choices(moves, weights)[0]()


def random_play(seed, moves=700):
    """Yields the state before and after each move that the rules allow, and whether a card was dealt."""
    rng, discards = Random(seed), Discards()
    match = lobby.open_lobby(one_phone=seed % 7 == 0)
    for _ in range(moves):
        with suppress(Refused):
            after = random_move(match, rng)
            if dealt := after.needs_card:
                after, discards = deal(after, DECK, discards, rng)
            yield match, after, dealt
            match = after


seeds = given(st.integers(0, 10**9))


@seeds
@settings(max_examples=60)
def test_lives_swaps_and_seats_stay_within_bounds(seed):
    for _, match, _ in random_play(seed):
        assert all(0 <= seat.lives <= match.lives for seat in match.seats)
        assert sum(played.swapped for played in match.history) <= 3
        assert len(match.seats) <= 10
        users = [seat.user for seat in match.seats if seat.user]
        assert len(users) == len(set(users))
        assert match.marked <= {seat.id for seat in match.in_play}
        if match.phase is Phase.PLAY:
            assert len(match.in_play) >= 2


@seeds
@settings(max_examples=60)
def test_no_closed_topic_and_no_early_repeat(seed):
    out_of_the_deck, previous = set(), None
    for _, match, dealt in random_play(seed):
        if not dealt:
            continue
        swapped = {played.card for played in match.history if played.swapped}
        allowed = {card.id for card in DECK if card.topics <= match.topics} - swapped
        assert match.card.id in allowed
        assert match.card.id != previous
        assert match.reshuffled == (allowed <= out_of_the_deck)
        if match.reshuffled:
            out_of_the_deck -= allowed
        assert match.card.id not in out_of_the_deck
        previous = match.card.id
        out_of_the_deck.add(previous)


@seeds
@settings(max_examples=60)
def test_results_agree_with_the_chronicle(seed):
    cards_dealt = 0
    for before, match, dealt in random_play(seed):
        cards_dealt = (cards_dealt if match.history or before.phase is Phase.PLAY else 0) + dealt
        if not match.over:
            continue
        results, counted = sum_up(match), [played for played in match.history if not played.swapped]
        assert (results.counted, results.drawn) == (len(counted), cards_dealt)
        if not counted:
            assert not (results.winners or results.clean_sheets or results.lost_by_all)
            continue
        marks = {s.id: [n for n, each in enumerate(counted) if s.id in each.marked] for s in match.seats}
        lives = {seat.id: seat.lives for seat in match.seats if not seat.removed}
        exits = {seat_id: marks[seat_id][-1] for seat_id in lives if not lives[seat_id]}
        on_time = {seat.id for seat in match.seats if not seat.late and not seat.removed}
        most_marks = max(len(played.marked) for played in counted)
        assert all(lives[each] == match.lives - len(marks[each]) for each in on_time)
        assert all(seat.marks == len(marks[seat.id]) <= seat.cards for seat in match.seats)
        assert ids(results.winners) == {each for each in lives if lives[each] == max(lives.values()) > 0}
        assert results.lost_by_all == (not results.winners)
        assert ids(results.first_out) == {each for each in exits if exits[each] == min(exits.values())}
        assert ids(results.clean_sheets) == {each for each in on_time if not marks[each]}
        assert results.question is next((c for c in counted if len(c.marked) == most_marks > 0), None)
        assert results.coldest is next((c for c in counted if not c.marked), None)


@seeds
@settings(max_examples=60)
def test_coming_and_going_restores_no_life_and_moves_no_tile(seed):
    for before, match, _ in random_play(seed):
        if before.phase is not Phase.PLAY:
            assert not any(seat.removed for seat in match.seats) or match.over
            continue
        assert [seat.id for seat in match.seats[: len(before.seats)]] == [seat.id for seat in before.seats]
        assert all(seat.lives <= was.lives for was, seat in zip(before.seats, match.seats, strict=False))
        for seat in match.seats[len(before.seats) :]:
            assert seat.lives == min(each.lives for each in before.in_play)
            assert seat.late
        if len(match.in_play) < 2:
            assert match.over
        assert not match.marked & match.denied


@seeds
@settings(max_examples=30)
def test_hiding_answers_keeps_the_winners_and_the_scores(seed):
    for _, match, _ in random_play(seed):
        if match.over:
            player = next(each for each in PEOPLE if match.admits(each))
            hidden = hide_answers(match, player)
            was, now = sum_up(match), sum_up(hidden)
            assert '"marked"' not in states.dump(Game.NEVER, hidden)
            for award in ("winners", "first_out", "clean_sheets"):
                assert ids(getattr(was, award)) == ids(getattr(now, award))
            assert [(s.marks, s.cards) for s in hidden.seats] == [(s.marks, s.cards) for s in match.seats]
            assert hide_answers(hidden, player) == hidden


def ids(seats):
    return {seat.id for seat in seats}


@seeds
@settings(max_examples=30)
def test_state_survives_being_stored_and_loaded(seed):
    for _, match, _ in random_play(seed):
        assert states.load(Game.NEVER, states.VERSIONS[Game.NEVER], states.dump(Game.NEVER, match)) == match


def test_random_play_reaches_what_the_properties_are_about():
    reached = [match for seed in range(30) for _, match, _ in random_play(seed)]
    assert any(match.reshuffled for match in reached)
    assert any(not match.swaps_left for match in reached)
    assert any(match.over and len(match.in_play) == 1 for match in reached)
    assert any(match.over and not match.in_play for match in reached)
    assert any(len(match.seats) == 10 for match in reached)
    assert any(seat.late and seat.removed for match in reached for seat in match.seats)
