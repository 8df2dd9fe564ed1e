import pytest
from aiogram.types import Update

from bot.playground.emulator import Emulator


async def test_privacy_mode(api, group, board, anya):
    for text in ("привет", "@igra_bot привет", "ну /igra", "/igra@other_bot", "/IGRA@Igra_Bot", "/igra"):
        group.say(anya, text)
    group.say(anya, "ответ", reply_to=board)
    assert await api.heard() == ["/IGRA@Igra_Bot", "/igra", "ответ"]

    group.other_bot_posts()
    group.say(anya, "/lost")
    group.say(anya, "/igra@igra_bot")
    await api.send(group)
    group.say(anya, "/found")
    group.promote_bot()
    group.say(anya, "привет")
    assert await api.heard() == ["/igra@igra_bot", "/found", "привет"]


async def test_senders_that_are_not_people(api, group, anya):
    group.say(anya, "/igra", as_sender_chat="group")
    group.say(anya, "/igra", as_sender_chat="channel")
    admin, channel = (update["message"] for update in await api.updates())
    assert (admin["from"]["id"], admin["sender_chat"]["id"]) == (1087968824, group.id)
    assert (channel["from"]["id"], channel["sender_chat"]["type"]) == (136817688, "channel")


async def test_rights_in_a_group(api, telegram, anya):
    group = telegram.add_group("Друзья", [anya], kind="supergroup")
    assert await api.send_refusal(group) == "Forbidden: bot is not a member of the supergroup chat"
    group.add_bot()
    group.mute_bot()
    assert await api.send_refusal(group) == "Bad Request: not enough rights to send text messages to the chat"
    group.unmute_bot()
    await api.send(group)
    group.kick_bot()
    assert await api.send_refusal(group) == "Forbidden: bot was kicked from the supergroup chat"
    group.add_bot()
    await api.send(group)
    changes = [update["my_chat_member"] for update in await api.updates() if "my_chat_member" in update]
    statuses = [change["new_chat_member"]["status"] for change in changes]
    assert statuses == ["member", "restricted", "member", "kicked", "member"]


async def test_rights_in_private(api, telegram, anya):
    assert "chat not found" in await api.refusal("sendMessage", chat_id=1, text="я")
    assert "can't initiate conversation" in await api.refusal("sendMessage", chat_id=anya.id, text="я")
    chat = telegram.private_chat(anya)
    chat.say(anya, "привет")
    assert await api.heard() == ["привет"]
    await api.send(chat)
    chat.block()
    assert await api.send_refusal(chat) == "Forbidden: bot was blocked by the user"


async def test_members(api, telegram, group, anya):
    dima = telegram.add_user("Дима")
    assert (await api.ok("getChatMember", chat_id=group.id, user_id=dima.id))["status"] == "left"
    group.add_member(dima)
    assert (await api.ok("getChatMember", chat_id=group.id, user_id=dima.id))["status"] == "member"
    [admin] = await api.ok("getChatAdministrators", chat_id=group.id)
    assert (admin["user"]["id"], admin["status"]) == (anya.id, "creator")


async def test_topics(api, make_group, anya):
    forum = make_group("forum")
    topic = forum.add_topic("Игры")
    forum.say(anya, "/igra", topic=topic)
    forum.say(anya, "/igra")
    _, inside, general = (update["message"] for update in await api.updates())
    assert (inside["message_thread_id"], inside["is_topic_message"]) == (topic, True)
    assert inside["reply_to_message"]["forum_topic_created"]["name"] == "Игры"
    assert not {"message_thread_id", "is_topic_message"} & general.keys()

    assert "message thread not found" in await api.send_refusal(forum, message_thread_id=1)
    forum.close_topic(topic)
    assert "TOPIC_CLOSED" in await api.send_refusal(forum, message_thread_id=topic)
    forum.reopen_topic(topic)
    message = await api.send(forum, message_thread_id=topic)
    assert message.topic == topic
    forum.delete_topic(topic)
    assert message.deleted
    assert "message thread not found" in await api.send_refusal(forum, message_thread_id=topic)


async def test_a_reply_in_a_supergroup_has_a_thread_that_is_no_topic(api, make_group, anya):
    group = make_group("supergroup")
    first = group.say(anya, "Сыграем?")
    group.say(anya, "/igra", reply_to=first)
    [update] = await api.updates()
    assert update["message"]["message_thread_id"] == first.id
    assert "is_topic_message" not in update["message"]
    assert (await api.send(group, message_thread_id=first.id)).topic is None


@pytest.mark.parametrize("notices", ["old_first", "new_first", "none"])
async def test_an_upgrade(api, group, board, notices):
    new = group.upgrade(notices)
    order = {"old_first": [group.id, new.id], "new_first": [new.id, group.id], "none": []}[notices]
    assert [update["message"]["chat"]["id"] for update in await api.updates()] == order
    sent = await api.raw("sendMessage", chat_id=group.id, text="я")
    assert sent["parameters"] == {"migrate_to_chat_id": new.id}
    edited = await api.raw("editMessageText", chat_id=group.id, message_id=board.id, text="я")
    assert not edited["ok"] and "parameters" not in edited
    await api.send(new)


async def test_aiogram_can_read_every_kind_of_update(api, telegram, make_group, group, board, anya):
    group.press(anya, board, "Аня")
    group.press_data(anya, board, "x", inaccessible=True)
    group.edit(group.say(anya, "/igra", reply_to=board, forwarded=True), "/stop")
    group.say(anya, "/igra", as_sender_chat="channel")
    group.promote_bot()
    group.mute_bot()
    group.kick_bot()
    group.add_bot(start="igra")
    group.upgrade(member_update=True)
    forum = make_group("forum")
    forum.close_topic(forum.add_topic("Игры"))
    telegram.private_chat(anya).block()
    updates = await api.updates()
    assert len(updates) == 18
    for update in updates:
        assert Update.model_validate(update).event


def test_a_chat_forgets_its_oldest_messages():
    telegram = Emulator(history=2)
    anya = telegram.add_user("Аня")
    group = telegram.add_group("Друзья", [anya])
    for text in "123":
        group.say(anya, text)
    assert [message.text for message in group.messages] == ["2", "3"]
