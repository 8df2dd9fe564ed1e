"""Buttons that belong to the chat rather than to a match."""

from collections.abc import Mapping
from enum import StrEnum

from bot.catalog import ByGame
from bot.keyboards.callback import CHAT, Buttons, Keyboard, Press


class Verb(StrEnum):
    """Besides these, a game's name is the verb that opens it."""

    OPEN_NEVER = "never"
    OPEN_STORY = "story"
    STOP = "stop"
    FORGET = "forget"
    KEEP = "keep"


def topic_argument(topic: int) -> str:
    """A button's argument has no room for a minus."""
    return str(topic).replace("-", "p")


def topic_in(press: Press) -> int:
    sign = -1 if press.argument.startswith("p") else 1
    return sign * press._replace(argument=press.argument.removeprefix("p")).number


def welcome(topic: int, *, add_to_group_as: str | None) -> Keyboard:
    keyboard = [
        [Buttons(CHAT)(f"Сыграть в {title}", game, topic_argument(topic), None if place else "primary")]
        for place, (game, title) in enumerate(ByGame[str]("title").items())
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
