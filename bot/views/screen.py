from typing import NamedTuple

from bot.keyboards.callback import Keyboard

MESSAGE_LIMIT = 4096


class Screen(NamedTuple):
    """A message in Telegram's HTML, with its buttons."""

    text: str
    keyboard: Keyboard = []  # noqa: RUF012
    # Whether a new step may come as a new message, once the old one has scrolled away.
    follows_chat: bool = False
    # Whether that message makes a sound.
    loud: bool = False


class Toast(NamedTuple):
    """The answer to a press, in plain text, seen only by the presser."""

    text: str = ""
    alert: bool = False
    # A link to the bot's own private chat, which the presser's app opens.
    url: str = ""
