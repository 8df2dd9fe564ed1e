from hypothesis import given
from hypothesis import strategies as st

from benchmarks.table.plays import measure
from bot.delivery.budget import Budget, Pace

demands = st.lists(st.tuples(st.floats(0, 6), st.sampled_from(Pace)), max_size=120)


def calls_made(demand, private):
    budget, now, calls = Budget(private=private), 1000.0, []
    for pause, pace in demand:
        now += pause
        budget.note_change(now)
        now = max(now, budget.ready_at(pace, now))
        budget.spend(now, pace)
        calls.append((now, pace))
    return calls


@given(demands)
def test_a_group_gets_twenty_calls_in_any_minute_and_the_last_two_are_for_cards(demand):
    calls = calls_made(demand, private=False)
    for number, (now, pace) in enumerate(calls, 1):
        assert sum(at > now - 60 for at, _ in calls[:number]) <= (20 if pace is Pace.AT_ONCE else 18)


@given(demands)
def test_a_private_chat_gets_one_call_a_second_in_short_bursts(demand):
    times = [at for at, _ in calls_made(demand, private=True)]
    assert all(later - earlier >= 3 for earlier, later in zip(times, times[3:], strict=False))


def test_ten_players_and_a_story_beside_a_match_never_meet_flood_control():
    for play in ("ten", "story"):
        measured = measure(play, chats=1)
        assert (measured.floods, measured.stalls, len(measured.samples.cards)) == (0, 0, 12)
    assert measure("ten", chats=1, as_peer=True).stalls > 0
