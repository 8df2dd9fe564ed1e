import asyncio

import pytest


async def test_an_update_comes_until_a_higher_offset_confirms_it(api, telegram, group, anya):
    for _ in range(3):
        group.say(anya, "/igra")
    first, second = await api.ok("getUpdates", limit=2)
    assert (await api.ok("getUpdates"))[0] == first
    assert (await api.ok("getUpdates", offset=second["update_id"]))[0] == second
    assert telegram.unconfirmed == 2
    assert len(await api.ok("getUpdates", offset=second["update_id"] + 100)) == 2


async def test_a_long_poll_waits_for_an_update_or_50_seconds(api, group, anya, clock):
    start = clock()
    assert await api.ok("getUpdates", timeout=200) == []
    assert clock() - start == pytest.approx(50)
    asyncio.get_running_loop().call_later(3, group.say, anya, "/igra")
    assert len(await api.ok("getUpdates", timeout=30)) == 1
    assert clock() - start == pytest.approx(53)


async def open_poll(api):
    poll = asyncio.create_task(api.refusal("getUpdates", timeout=30))
    await asyncio.sleep(1)
    return poll


async def test_the_older_of_two_polls_gets_409(api):
    older = await open_poll(api)
    await api.updates()
    assert (await older).startswith("Conflict: terminated by other getUpdates")


async def test_a_webhook_blocks_polling(api):
    poll = await open_poll(api)
    await api.ok("setWebhook", url="https://example.invalid/hook")
    assert await poll == "Conflict: terminated by setWebhook request"
    assert "webhook is active" in await api.refusal("getUpdates")
    assert (await api.ok("getWebhookInfo"))["url"] == "https://example.invalid/hook"
    await api.ok("deleteWebhook")
    assert await api.updates() == []


async def test_a_revoked_token_ends_the_poll(api, telegram):
    poll = await open_poll(api)
    telegram.revoke_token()
    assert await poll == await api.refusal("getMe") == "Unauthorized"


async def test_allowed_updates_is_remembered(api, group, board, anya):
    await api.ok("getUpdates", allowed_updates=["callback_query"])
    group.say(anya, "/igra")
    group.press(anya, board, "Аня")
    assert [sorted(update) for update in await api.updates()] == [["callback_query", "update_id"]]


async def test_an_undelivered_tap_is_dropped_after_150_seconds(api, group, board, anya, clock):
    group.say(anya, "/igra")
    group.press(anya, board, "Аня")
    clock.skip(151)
    assert [sorted(update) for update in await api.updates()] == [["message", "update_id"]]


async def test_redelivery_and_lower_ids(api, telegram, group, anya):
    group.say(anya, "/igra")
    batch = await api.updates()
    assert await api.updates() == []
    telegram.redeliver()
    assert await api.updates() == batch
    telegram.restart_update_ids()
    telegram.push_raw({"new_kind": {}})
    [update] = await api.updates()
    assert update["update_id"] < batch[0]["update_id"]
    assert await api.updates() == []


async def test_a_press_carries_the_whole_message(api, group, board, anya):
    group.press(anya, board, "●")
    group.press_data(anya, board, "old", inaccessible=True)
    group.press_data(anya, board, "", no_message=True)
    whole, inaccessible, missing = (update["callback_query"] for update in await api.updates())
    assert (whole["data"], whole["from"]["id"]) == ("a", anya.id)
    assert {"text", "entities", "reply_markup"} <= whole["message"].keys()
    assert inaccessible["message"] == {"message_id": board.id, "chat": group.to_json(), "date": 0}
    assert "message" not in missing


async def test_a_label_is_matched_exactly_or_by_a_unique_part(group, board, anya):
    assert group.press(anya, board, "Аня").data == "b"
    for label in ("Ан", "Дима"):
        with pytest.raises(LookupError, match="Аня ●●○"):
            group.press(anya, board, label)


async def test_a_press_takes_one_answer_of_up_to_200_characters(api, group, board, anya):
    press = group.press(anya, board, "Аня")
    query = {"callback_query_id": press.id}
    assert "MESSAGE_TOO_LONG" in await api.refusal("answerCallbackQuery", **query, text="😀" * 101)
    await api.ok("answerCallbackQuery", **query, text="Готово", show_alert=True)
    assert "query is too old" in await api.refusal("answerCallbackQuery", **query, text="Ещё")
    assert [answer.accepted for answer in press.answers] == [False, True, False]
    assert ((await press.answered()).text, press.alert) == ("Готово", True)


async def test_an_answer_is_too_old_after_15_seconds_or_on_demand(api, telegram, group, board, anya, clock):
    late = group.press(anya, board, "Аня")
    clock.skip(16)
    fresh = group.press(anya, board, "Аня")
    assert "query is too old" in await api.refusal("answerCallbackQuery", callback_query_id=late.id)
    telegram.faults.answers_too_old = True
    assert "query is too old" in await api.refusal("answerCallbackQuery", callback_query_id=fresh.id)
    assert (len(late.answers), late.shown) == (1, None)


async def test_waiting_for_an_answer_gives_up(group, board, anya):
    with pytest.raises(TimeoutError, match="no answer"):
        await group.press(anya, board, "Аня").answered()
