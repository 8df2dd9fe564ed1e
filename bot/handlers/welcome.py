"""The greeting."""

from aiogram.types import Message

from bot.handlers.context import table_of
from bot.matches import GREETING, Turn
from bot.storage import chats
from bot.views import chat as wording


async def on_help(message: Message, turn: Turn) -> None:
    table = await table_of(turn, message)
    await chats.set_greeted(turn.tx, table.chat, True)
    welcome = wording.welcome(table.topic, turn.host.username, private=table.chat.is_private)
    # An add-to-group link both adds the bot and sends /start; the shared tag makes that one greeting.
    await turn.notice(table, welcome, tag="" if table.topic else GREETING)
