"""What stands between the dispatcher and a handler."""

from collections.abc import Awaitable, Callable
from typing import Any

from aiogram.types import CallbackQuery, TelegramObject

from bot.handlers.context import Pressed, person_of
from bot.handlers.games import described
from bot.keyboards.callback import CHAT, Press, UnknownButton
from bot.matches import Turn
from bot.storage import matches
from bot.storage.matches import Status
from bot.views import chat as wording

Handler = Callable[[TelegramObject, dict[str, Any]], Awaitable[Any]]


async def all_or_nothing(handler: Handler, update: TelegramObject, data: dict[str, Any]) -> Any:
    async with data["turn"].all_or_nothing():
        return await handler(update, data)


async def load_match(handler: Handler, query: TelegramObject, data: dict[str, Any]) -> Any:
    """Gives the handler `pressed`, if the button belongs to this chat, its match and the match's step."""
    assert isinstance(query, CallbackQuery)
    turn: Turn = data["turn"]
    press: Press = data["press"]
    match = await matches.by_id(turn.tx, press.match)
    if match is None or not match.table.chat.is_known_as(data["message"][0]):
        raise UnknownButton
    game = described(match.game)
    if press.game == CHAT:
        is_current = match.live
    elif press.game == game.code:
        is_current = press.step == match.state.step or (
            match.live and press.verb in game.handlers.only_looking
        )
    else:
        raise UnknownButton
    if not is_current or match.status is Status.DROPPED:
        return wording.stale(match.game, turn.address(match.table), live=match.live)
    age = turn.host.delivery.age_on_screen(match)
    data["pressed"] = Pressed(turn, match, press, person_of(query.from_user), data["message"], age)
    return await handler(query, data)
