import asyncio

import aiohttp
import pytest

from bot.playground.emulator import BadGateway, Error, Flood, Hang, LostReply, Reset


async def test_all_four_encodings(api, group):
    fields = {"chat_id": str(group.id), "text": "A&B + я = 5%41_"}
    multipart = aiohttp.FormData(fields, default_to_multipart=True)
    for encoding in ({"params": fields}, {"data": fields}, {"data": multipart}, {"json": fields}):
        async with api.session.post(api.url("SENDmessage"), **encoding) as response:
            assert (await response.json())["result"]["text"] == fields["text"]


@pytest.mark.parametrize(
    ("path", "status", "description"),
    [
        ("/bot1:wrong/getMe", 401, "Unauthorized"),
        ("/botnonsense/getMe", 401, "Unauthorized: invalid token specified"),
        ("/getMe", 404, "Not Found"),
        ("/bot{token}/sendPigeon", 404, "Not Found: method not found"),
    ],
)
async def test_wrong_tokens_and_paths(api, telegram, path, status, description):
    async with api.session.get(telegram.url + path.format(token=telegram.token)) as response:
        assert (response.status, (await response.json())["description"]) == (status, description)


async def test_sends_and_edits_share_twenty_a_minute(api, telegram, make_group, group, board, anya, clock):
    start = clock()
    for number in range(19):
        await api.ok("editMessageText", chat_id=group.id, message_id=board.id, text=str(number))
    refused = await api.raw("sendMessage", chat_id=group.id, text="я")
    assert (refused["error_code"], refused["parameters"]) == (429, {"retry_after": 60})
    await api.ok("answerCallbackQuery", callback_query_id=group.press_data(anya, board, "x").id)
    await api.send(make_group())

    await clock.advance(51)
    assert await api.send_refusal(group) == "Too Many Requests: retry after 9"
    await clock.advance(1)
    assert (await api.send(group)).date - start == pytest.approx(60)
    assert telegram.calls[-1].stalled == pytest.approx(8)


async def test_a_private_chat_takes_a_burst_and_then_one_a_second(api, telegram, anya):
    chat = telegram.private_chat(anya)
    chat.say(anya, "/start")
    await asyncio.gather(*(api.raw("sendMessage", chat_id=chat.id, text="я") for _ in range(12)))
    assert [call.stalled for call in telegram.calls[:11]] == [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8]
    assert telegram.calls[11].status == 429


async def test_latency_the_log_and_the_observer(api, telegram, group, clock):
    events = []
    telegram.observer, telegram.latency = events.append, 2
    start = clock()
    message = await api.send(group)
    [call], [event] = telegram.calls, events
    assert (call.method, call.chat_id, call.status) == ("sendMessage", group.id, 200)
    assert (call.received - start, event.at - start, call.answered - start) == (0, 1, 2)
    assert (event.kind, event.message) == ("send", message)


async def test_a_scripted_fault_hits_only_its_chat_method_and_count(api, telegram, make_group, group):
    telegram.faults.add(Flood(30), "sendMessage", group, times=2)
    telegram.faults.add(Error(400, "Bad Request: odd"), "getMe")
    await api.send(make_group())
    await api.ok("getChatAdministrators", chat_id=group.id)
    for _ in range(2):
        assert await api.send_refusal(group) == "Too Many Requests: retry after 30"
    await api.send(group)
    assert await api.refusal("getMe") == "Bad Request: odd"


async def test_a_hung_call_goes_through_after_its_caller_gave_up(api, telegram, group, clock):
    telegram.faults.add(Hang(8))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(api.send(group), 5)
    assert not group.messages
    await clock.advance(4)
    assert len(group.messages) == 1


@pytest.mark.parametrize(
    ("fault", "error", "status", "delivered"),
    [
        (BadGateway(), aiohttp.ContentTypeError, 502, 0),
        (Reset(), aiohttp.ClientConnectionError, 0, 0),
        (LostReply(), aiohttp.ClientConnectionError, 0, 1),
    ],
)
async def test_network_faults(api, telegram, group, fault, error, status, delivered):
    telegram.faults.add(fault)
    with pytest.raises(error):
        await api.send(group)
    assert (telegram.calls[0].status, len(group.messages)) == (status, delivered)


async def test_random_faults_follow_the_seed(api, telegram):
    async def outcomes():
        telegram.faults.seed(7)
        return [(await api.raw("getMe"))["ok"] for _ in range(20)]

    telegram.faults.add_random(Flood(1), 0.5, "*")
    first = await outcomes()
    assert first == await outcomes()
    assert set(first) == {True, False}
    telegram.faults.clear()
    assert all(await outcomes())


async def test_stopping_does_not_wait_for_an_open_poll(api, telegram, clock):
    poll = asyncio.create_task(api.raw("getUpdates", timeout=50))
    await clock.advance(1)
    start = clock()
    await telegram.stop()
    with pytest.raises(aiohttp.ClientConnectionError):
        await poll
    assert clock() == start
