"""aiogram handlers. They wait for SQL only, never for Telegram, and return their toast."""

from collections.abc import Callable

from aiogram import Dispatcher, Router

from bot.handlers import commands, errors, forget, idle, membership, order, presses, privacy, stop, typed
from bot.handlers.middlewares import all_or_nothing, note_uncovering, read_author

# In order: the first handler whose filters pass takes the update, and the last two take all the rest.
FEATURES = (forget, privacy, stop, order, idle, membership, commands, presses, typed)


def _router(name: str, register: Callable[[Router], None]) -> Router:
    """Made afresh, because a router can serve only one dispatcher."""
    router = Router(name=name)
    register(router)
    return router


def build_dispatcher() -> Dispatcher:
    dispatcher = Dispatcher(disable_fsm=True)
    dispatcher.update.outer_middleware(all_or_nothing)
    dispatcher.message.middleware(read_author)
    dispatcher.callback_query.middleware(note_uncovering)
    errors.register(dispatcher)
    dispatcher.include_routers(
        *presses.game_routers(), *(_router(feature.__name__, feature.register) for feature in FEATURES)
    )
    return dispatcher
