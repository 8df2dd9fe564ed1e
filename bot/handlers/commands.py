"""Commands and buttons that open a game, explain one or sum one up."""

import math

from aiogram import Router
from aiogram.types import CallbackQuery, Message

from bot.catalog import Game
from bot.handlers.context import table_of, topic_of
from bot.handlers.filters import OurButton, OurCommand
from bot.handlers.games import GAMES, described
from bot.handlers.typed import on_other_message as on_other_message
from bot.handlers.welcome import on_help as on_help
from bot.keyboards.callback import CHAT, Press, UnknownButton
from bot.keyboards.chat import RULES_OF, topic_in
from bot.matches import Turn
from bot.storage import matches
from bot.storage.matches import Table
from bot.views import chat as wording
from bot.views.screen import Toast

_MOST_LOOKED_BACK = 50


async def on_open(message: Message, turn: Turn, command: str, arguments: str) -> None:
    game = next(game for game in Game if described(game).command == command)
    await GAMES[game].open(turn, await table_of(turn, message), arguments)


async def _table_under(query: CallbackQuery, turn: Turn, press: Press, message: tuple[int, int]) -> Table:
    topic = topic_in(press)
    # An inaccessible message has no topic, so the button carries it; an accessible one must agree.
    if isinstance(under := query.message, Message) and under.date.timestamp():
        thread = 0 if under.is_topic_message else -(under.message_thread_id or 0)
        if topic not in (topic_of(under), thread or topic_of(under)):
            raise UnknownButton
    return await turn.table(message[0], topic)


async def on_open_button(query: CallbackQuery, turn: Turn, press: Press, message: tuple[int, int]) -> Toast:
    await GAMES[Game(press.verb)].open(turn, await _table_under(query, turn, press, message), "")
    return wording.PANEL_BELOW


async def on_rules(message: Message, turn: Turn, arguments: str = "") -> None:
    table, named = await table_of(turn, message), wording.game_named(arguments)
    meant = [named] if named else list(await matches.live_at(turn.tx, table))
    game = meant[0] if len(meant) == 1 else next(iter(Game))
    rules = described(game).rules(turn.address(table))
    await turn.notice(table, rules if len(meant) == 1 else wording.with_other_rules(rules, game, table.topic))


async def on_rules_button(query: CallbackQuery, turn: Turn, press: Press, message: tuple[int, int]) -> Toast:
    table = await _table_under(query, turn, press, message)
    await turn.notice(table, described(RULES_OF[press.verb]).rules(turn.address(table)))
    return wording.RULES_BELOW


async def on_poster(message: Message, turn: Turn) -> None:
    table = await table_of(turn, message)
    recaps = {game: recap for game in Game if (recap := described(game).recap)}
    ended = {game: await _last_ended(turn, table, game) for game in recaps}
    # Where nothing was played they tie, and the first game says so.
    await recaps[max(ended, key=ended.__getitem__)](turn, table)


async def _last_ended(turn: Turn, table: Table, game: Game) -> float:
    for match_id, _, ended_at in await matches.finished_spans(turn.tx, table, game, most=_MOST_LOOKED_BACK):
        match = await matches.by_id(turn.tx, match_id)
        if match and described(game).is_worth_recap(match.state):
            return ended_at
    return -math.inf


def register(router: Router) -> None:
    router.message.register(on_open, OurCommand(*wording.OPENING_COMMANDS.values()))
    router.message.register(on_help, OurCommand("start", "help"))
    router.message.register(on_rules, OurCommand("pravila"))
    router.message.register(on_poster, OurCommand("itogi"))
    router.callback_query.register(on_open_button, OurButton(CHAT, set(Game)))
    router.callback_query.register(on_rules_button, OurButton(CHAT, RULES_OF))
