"""A stock aiogram webhook bot that answers each press. It is run by its path, and imports nothing of ours."""

import asyncio
import os

from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import CallbackQuery
from aiogram.webhook.aiohttp_server import SimpleRequestHandler
from aiohttp import web

SECRET = "baseline"

dispatcher = Dispatcher()


@dispatcher.callback_query()
async def on_press(query: CallbackQuery) -> None:
    await query.answer("✋ Было!")


async def main() -> None:
    session = AiohttpSession(api=TelegramAPIServer.from_base(os.environ["BOT_API_URL"]))
    bot, app = Bot(os.environ["BOT_TOKEN"], session=session), web.Application()
    SimpleRequestHandler(dispatcher, bot, secret_token=SECRET).register(app, path="/")
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    host, _, port = os.environ["BOT_LISTEN"].partition(":")
    await web.TCPSite(runner, host, int(port)).start()
    await bot.set_webhook(os.environ["BOT_WEBHOOK_URL"], secret_token=SECRET, max_connections=100)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
