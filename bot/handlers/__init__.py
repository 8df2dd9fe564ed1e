"""aiogram handlers. They wait for SQL only, never for Telegram, and return their toast."""

from aiogram import Dispatcher

from bot.handlers import commands, forget, membership, presses, stop


def build_dispatcher() -> Dispatcher:
    dispatcher = Dispatcher(disable_fsm=True)
    # `commands` ends with a handler for all other messages, so it comes last.
    for module in (presses, membership, stop, forget, commands):
        module.register(dispatcher)
    return dispatcher
