"""A wrong clock erases nothing, and leaves no wrong dates behind."""

import pytest

from bot.storage import seen

DAY = 24 * 3600
YEAR = 366 * DAY


@pytest.mark.parametrize("jump", [YEAR, -50 * YEAR])
@pytest.mark.parametrize("at_start", [False, True])
async def test_a_jump_that_is_taken_back(room, stage, clock, logs, jump, at_start):
    await room.say(room.people[0], "/igra")
    clock.skip(jump)
    if at_start:
        await stage.restart()
    other = stage.group()
    await other.say(other.people[0], "/igra")
    await clock.advance(61)
    clock.skip(-jump)
    await stage.restart()
    await clock.advance(1)
    ages = [clock() - at for (at,) in stage.sql("SELECT touched_at FROM matches")]
    assert [0 < age < 100 for age in ages] == [True, True]
    assert logs.getvalue().count("the clock has jumped") == 1


async def test_a_long_stop_is_believed_after_a_day_however_often_the_bot_restarts(room, stage, clock):
    await room.say(room.people[0], "/igra")
    for skipped, chats in ((2 * YEAR, 1), (0.6 * DAY, 1), (0.6 * DAY, 0)):
        await stage.stop()
        clock.skip(skipped)
        await stage.start()
        await clock.advance(1)
        assert stage.sql("SELECT count(*) FROM chats") == [(chats,)]


async def test_a_redelivered_update_is_known_across_a_jump(stage, clock):
    async with stage.bot.host.turn() as turn:
        await seen.add(turn.tx, [7], turn.now)
    clock.skip(YEAR)
    await clock.advance(61)
    async with stage.bot.host.turn() as turn:
        assert await seen.among(turn.tx, [7, 8], turn.now) == {7}
