"""A router for each game's buttons, and the answer to any button that no router knows."""

import structlog
from aiogram import Router
from aiogram.types import CallbackQuery

from bot.catalog import Game
from bot.handlers import commands, errors, forget, idle, order, privacy, stop
from bot.handlers.context import Outcome, Pressed
from bot.handlers.filters import OurButton
from bot.handlers.games import GAMES, described
from bot.handlers.middlewares import load_match
from bot.matches import Turn
from bot.storage.states import State
from bot.views import chat as wording
from bot.views.screen import Toast

log = structlog.get_logger()


async def on_move(query: CallbackQuery, pressed: Pressed[State]) -> Toast:
    return await GAMES[pressed.match.game].presses[pressed.press.verb](pressed)


def game_routers() -> list[Router]:
    routers = []
    for game in Game:
        routers.append(router := Router(name=game))
        router.callback_query.middleware(load_match)
        router.callback_query.register(on_move, OurButton(described(game).code, GAMES[game].presses))
        if register_more := described(game).register:
            routers.append(Router(name=f"{game}, outside a match"))
            register_more(routers[-1])
    return routers


def register(router: Router) -> None:
    has_warned = False

    async def on_unknown_button(query: CallbackQuery) -> Toast:
        nonlocal has_warned
        if query.message is None and not has_warned:
            has_warned = True
            log.warning("a press came without its message; the bot's callback_query_mode must be `default`")
        return wording.UNKNOWN_BUTTON

    router.callback_query.register(on_unknown_button)


async def on_press(query: CallbackQuery, turn: Turn) -> Outcome:
    """One press, for a caller that has no dispatcher."""
    router = Router()
    router.include_routers(*game_routers())
    for feature in (forget, privacy, stop, order, idle, commands):
        feature.register(router.include_router(Router()))
    try:
        outcome = await router.propagate_event("callback_query", query, turn=turn)
    except errors.REFUSALS as error:
        return await errors.explain(turn, error, query)
    return outcome if isinstance(outcome, Toast) else wording.UNKNOWN_BUTTON
