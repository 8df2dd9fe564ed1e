"""Messages that are no command of ours: answers to the bot's questions, and talk."""

from aiogram import Router
from aiogram.types import Message

from bot.handlers import prompts
from bot.handlers.context import author_of, table_in
from bot.handlers.filters import is_addressed_command
from bot.handlers.games import GAMES
from bot.handlers.welcome import on_help
from bot.matches import Turn
from bot.storage import chats, matches


async def _is_channel_post(message: Message) -> bool:
    return bool(message.is_automatic_forward)


async def on_channel_post(message: Message, turn: Turn) -> None:
    table = await turn.table(message.chat.id, 0)
    await chats.note_thread(turn.tx, table.chat, message.message_id)


async def on_other_message(message: Message, turn: Turn) -> None:
    is_private, text = message.chat.id > 0, message.text or ""
    if message.forward_origin or is_addressed_command(text) or not (is_private or message.reply_to_message):
        return
    chat = await chats.find(turn.tx, message.chat.id)
    running = (
        list((await matches.live_at(turn.tx, await table_in(turn, chat, message))).values()) if chat else []
    )
    author = author_of(message)
    if answered := await prompts.answered_by(turn, running, message, author.id):
        match, prompt = answered
        if await GAMES[match.game].reply(turn, match, author, prompt.purpose, text):
            await turn.withdraw_prompt(match, prompt)
    elif is_private and text and not running:
        await on_help(message, turn)


def register(router: Router) -> None:
    router.message.register(on_channel_post, _is_channel_post)
    router.message.register(on_other_message)
