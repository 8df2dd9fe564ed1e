import pytest
from aiogram.types import Update

BUTTON = {"inline_keyboard": [[{"text": "Да", "callback_data": "x"}]]}


async def test_a_channel_post_is_an_automatic_forward(api, make_group):
    group = make_group("supergroup")
    group.add_channel_post()
    assert await api.heard() == []
    group.privacy_mode = False
    group.add_channel_post("Новости")
    [update] = await api.updates()
    post = Update.model_validate(update).message
    assert (post.text, post.from_user.id, post.is_automatic_forward) == ("Новости", 777000, True)
    assert (post.sender_chat.type, post.forward_origin.type) == ("channel", "channel")


@pytest.mark.parametrize("kind", ["group", "forum"])
def test_only_a_supergroup_has_channel_posts(make_group, kind):
    with pytest.raises(ValueError):
        make_group(kind).add_channel_post()


async def test_comments_are_a_thread_that_is_no_topic(api, make_group, anya):
    group = make_group("supergroup")
    post = group.add_channel_post()
    first = group.say(anya, "/igra", reply_to=post)
    second = group.say(anya, "/igra", reply_to=first)
    assert first.reply_thread == second.reply_thread == post.id
    comments = [update["message"] for update in await api.updates()]
    assert [comment["message_thread_id"] for comment in comments] == [post.id, post.id]
    assert not any("is_topic_message" in comment for comment in comments)


async def test_only_a_reply_puts_the_bot_among_comments(api, make_group, anya):
    group = make_group("supergroup")
    post = group.add_channel_post()
    assert (await api.send(group, message_thread_id=post.id)).reply_thread is None
    board = await api.send(group, reply_parameters={"message_id": post.id}, reply_markup=BUTTON)
    assert board.reply_thread == post.id
    group.press(anya, board, "Да")
    [update] = await api.updates()
    pressed = update["callback_query"]["message"]
    assert pressed["message_thread_id"] == pressed["reply_to_message"]["message_id"] == post.id


async def test_direct_messages_all_reach_the_bot_with_their_topic(api, telegram, anya):
    chat = telegram.add_direct_messages(anya)
    chat.say(anya, "ау", reply_to=chat.say(anya, "привет"), extra={"future": 1})
    messages = [Update.model_validate(update).message for update in await api.updates()]
    assert [message.text for message in messages] == ["привет", "ау"]
    for message in messages:
        assert (message.chat.type, message.chat.is_direct_messages) == ("supergroup", True)
        assert (message.direct_messages_topic.topic_id, message.message_thread_id) == (chat.topic_id, None)


async def test_a_send_to_direct_messages_needs_the_topic(api, telegram, anya):
    chat = telegram.add_direct_messages(anya)
    reply = {"message_id": chat.say(anya, "привет").id}
    assert "topic must be specified" in await api.send_refusal(chat)
    assert "topic must be specified" in await api.send_refusal(chat, reply_parameters=reply)
    assert "topic not found" in await api.send_refusal(chat, direct_messages_topic_id=1)
    sent = await api.send(chat, direct_messages_topic_id=chat.topic_id)
    assert sent.to_json()["direct_messages_topic"]["user"]["id"] == anya.id


async def test_a_thread_in_a_private_chat_is_checked(api, telegram, anya):
    chat = telegram.private_chat(anya)
    chat.say(anya, "привет")
    assert "message thread not found" in await api.send_refusal(chat, message_thread_id=7)
    chat.say(anya, "привет", topic=7)
    assert (await api.send(chat, message_thread_id=7)).topic == 7
