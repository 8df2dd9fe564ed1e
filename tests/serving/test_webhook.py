"""The bot behind a webhook, with the emulator delivering."""

import pytest

pytestmark = pytest.mark.webhook


def calls(stage, method):
    return [call for call in stage.telegram.calls if call.method == method]


async def test_a_game_is_played_with_no_poll_and_each_toast_in_its_response(stage, room):
    await room.begin()
    first = room.phrase
    await room.play_card(room.people[1])
    assert room.phrase != first
    assert not calls(stage, "getUpdates")
    assert [call.in_response for call in calls(stage, "answerCallbackQuery")] == [True] * len(stage.presses)
