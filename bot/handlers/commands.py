"""Commands that open a game or explain one, and typed replies."""

from aiogram import Router
from aiogram.types import Message

from bot.handlers import prompts
from bot.handlers.context import author_of, table_of, topic_of
from bot.handlers.filters import Command, is_addressed_command
from bot.handlers.games import GAMES
from bot.handlers.never.evening import send_poster
from bot.matches import GREETING, Turn
from bot.storage import chats, matches
from bot.storage.matches import Table
from bot.views import chat as wording
from bot.views.never import rules

_OPENS = {name: game for game, name in wording.OPENING_COMMANDS.items()}


async def on_open(message: Message, turn: Turn, command: str, arguments: str) -> None:
    await GAMES[_OPENS[command]].open(turn, await table_of(turn, message), arguments)


async def on_help(message: Message, turn: Turn) -> None:
    table = await table_of(turn, message)
    await chats.set_greeted(turn.tx, table.chat, True)
    welcome = wording.welcome(table.topic, turn.host.username, private=table.chat.is_private)
    # An add-to-group link both adds the bot and sends /start; the shared tag makes that one greeting.
    await turn.notice(table, welcome, tag="" if table.topic else GREETING)


async def on_rules(message: Message, turn: Turn) -> None:
    table = await table_of(turn, message)
    await turn.notice(table, rules.in_full(turn.address(table)))


async def on_poster(message: Message, turn: Turn) -> None:
    await send_poster(turn, await table_of(turn, message))


async def on_other_message(message: Message, turn: Turn) -> None:
    is_private, text = message.chat.id > 0, message.text or ""
    if message.forward_origin or is_addressed_command(text) or not (is_private or message.reply_to_message):
        return
    chat = await chats.find(turn.tx, message.chat.id)
    running = list((await matches.live_at(turn.tx, Table(chat, topic_of(message)))).values()) if chat else []
    author = author_of(message)
    if answered := await prompts.answered_by(turn, running, message, author.id):
        match, prompt = answered
        if await GAMES[match.game].reply(turn, match, author, prompt.purpose, text):
            await turn.withdraw_prompt(match, prompt)
    elif is_private and text and not running:
        await on_help(message, turn)


def register(router: Router) -> None:
    router.message.register(on_open, Command(*_OPENS))
    router.message.register(on_help, Command("start", "help"))
    router.message.register(on_rules, Command("pravila"))
    router.message.register(on_poster, Command("itogi"))
    router.message.register(on_other_message)
