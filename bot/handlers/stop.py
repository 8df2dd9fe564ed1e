"""/stop: for the players, and always for a chat admin."""

from typing import Any

from aiogram import Router
from aiogram.types import Message

from bot.handlers.context import AdminCheck, Outcome, Pressed, author_of, speaks_for_the_chat, table_of
from bot.handlers.filters import Command
from bot.handlers.games import GAMES
from bot.matches import Turn
from bot.storage import matches
from bot.views import chat as wording
from bot.views.screen import Screen, Toast


async def on_stop(message: Message, turn: Turn, arguments: str) -> Outcome:
    table = await table_of(turn, message)
    running = list((await matches.live_at(turn.tx, table)).values())
    named = wording.game_named(arguments)
    running = [match for match in running if named in (None, match.game)]
    if not running:
        await turn.notice(table, wording.nothing_to_stop(named, turn.address(table)))
        return None
    if len(running) > 1:
        games = {match.id: match.game for match in running}
        await turn.notice(table, wording.which_to_stop(games, turn.address(table)))
        return None

    async def finish(turn: Turn, is_allowed: bool | None) -> None:
        if refusal := await _stop_if_allowed(turn, running[0].id, is_allowed):
            await turn.notice(await table_of(turn, message), Screen(refusal))

    author = author_of(message)
    if speaks_for_the_chat(message) or GAMES[running[0].game].may_stop(running[0].state, author):
        await finish(turn, True)
    elif author.id:
        return AdminCheck(table.chat.telegram_id, author.id, finish)
    else:
        await finish(turn, False)
    return None


async def on_choice(pressed: Pressed[Any]) -> Outcome:
    match = pressed.match
    if not match.live:
        return wording.stale(match.game, pressed.turn.address(match.table), live=False)

    async def finish(turn: Turn, is_allowed: bool | None) -> Toast:
        if refusal := await _stop_if_allowed(turn, match.id, is_allowed):
            return Toast(refusal)
        await turn.delete(await turn.table(pressed.message[0], match.table.topic), pressed.message)
        return wording.STOPPED

    if match.table.chat.is_private or GAMES[match.game].may_stop(match.state, pressed.person):
        return await finish(pressed.turn, True)
    return AdminCheck(match.table.chat.telegram_id, pressed.person.id, finish)


async def _stop_if_allowed(turn: Turn, match_id: int, is_allowed: bool | None) -> str | None:
    """Returns the refusal, if any. The match is read afresh: it may have moved on during a look-up."""
    if not is_allowed:
        return wording.ADMINS_UNKNOWN if is_allowed is None else wording.NOT_YOURS_TO_STOP
    match = await matches.by_id(turn.tx, match_id)
    if match is None or not match.live:
        return None
    if GAMES[match.game].has_begun(match.state):
        await GAMES[match.game].stop(turn, match)
    else:
        await turn.drop(match)
        await turn.notice(match.table, wording.stopped_in_lobby(match.game, turn.address(match.table)))
    return None


def register(router: Router) -> None:
    router.message.register(on_stop, Command("stop"))
