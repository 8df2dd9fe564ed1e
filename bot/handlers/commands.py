"""Commands and buttons that open a game, explain one or sum one up."""

from aiogram import Router
from aiogram.types import CallbackQuery, Message

from bot.catalog import Game
from bot.handlers.context import table_of, topic_of
from bot.handlers.filters import OurButton, OurCommand
from bot.handlers.games import GAMES, described
from bot.handlers.typed import on_other_message as on_other_message
from bot.handlers.welcome import on_help as on_help
from bot.keyboards.callback import CHAT, Press, UnknownButton
from bot.keyboards.chat import topic_in
from bot.matches import Turn
from bot.views import chat as wording
from bot.views.screen import Toast


async def on_open(message: Message, turn: Turn, command: str, arguments: str) -> None:
    game = next(game for game in Game if described(game).command == command)
    await GAMES[game].open(turn, await table_of(turn, message), arguments)


async def on_open_button(query: CallbackQuery, turn: Turn, press: Press, message: tuple[int, int]) -> Toast:
    topic = topic_in(press)
    # An inaccessible message has no topic, so the button carries it; an accessible one must agree.
    if isinstance(under := query.message, Message) and under.date.timestamp():
        thread = 0 if under.is_topic_message else -(under.message_thread_id or 0)
        if topic not in (topic_of(under), thread or topic_of(under)):
            raise UnknownButton
    await GAMES[Game(press.verb)].open(turn, await turn.table(message[0], topic), "")
    return wording.PANEL_BELOW


async def on_rules(message: Message, turn: Turn) -> None:
    table = await table_of(turn, message)
    await turn.notice(table, described(next(iter(Game))).rules(turn.address(table)))


async def on_poster(message: Message, turn: Turn) -> None:
    recap = next(filter(None, (described(game).recap for game in Game)))
    await recap(turn, await table_of(turn, message))


def register(router: Router) -> None:
    router.message.register(on_open, OurCommand(*wording.OPENING_COMMANDS.values()))
    router.message.register(on_help, OurCommand("start", "help"))
    router.message.register(on_rules, OurCommand("pravila"))
    router.message.register(on_poster, OurCommand("itogi"))
    router.callback_query.register(on_open_button, OurButton(CHAT, set(Game)))
