"""Buttons that belong to the chat rather than to a match."""

from collections.abc import Mapping
from enum import StrEnum

from bot.keyboards.callback import CHAT, Buttons, Keyboard


class Verb(StrEnum):
    OPEN_NEVER = "never"
    OPEN_STORY = "story"
    STOP = "stop"
    FORGET = "forget"
    KEEP = "keep"


def welcome(topic: int, *, add_to_group_as: str | None) -> Keyboard:
    button = Buttons(CHAT)
    keyboard = [
        [button("Сыграть в «Я никогда не»", Verb.OPEN_NEVER, topic, "primary")],
        [button("Сыграть в «Успеть»", Verb.OPEN_STORY, topic)],
    ]
    if add_to_group_as:
        keyboard.append(
            [{"text": "Добавить в группу", "url": f"https://t.me/{add_to_group_as}?startgroup=1"}]
        )
    return keyboard


def which_to_stop(titles: Mapping[int, str]) -> Keyboard:
    return [
        [Buttons(CHAT, match_id)(f"Закончить {title}", Verb.STOP, style="danger")]
        for match_id, title in titles.items()
    ]


def confirm_forgetting(chat_key: int, minute: int) -> Keyboard:
    button = Buttons(CHAT, chat_key, minute)
    return [[button("Стереть всё", Verb.FORGET, style="danger"), button("Оставить", Verb.KEEP)]]
