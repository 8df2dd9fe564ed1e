"""Answers to presses. They spend no budget and wait for no chat."""

import asyncio

import structlog

from bot.delivery.service import finish_or_cancel
from bot.telegram import BotApi, CallFailed, Rejected, call_with_retries
from bot.views.screen import Toast

log = structlog.get_logger()

# Telegram takes an answer for about 15 seconds.
ANSWERABLE_FOR = 14.0
MOST_PENDING = 2000


class Toaster:
    def __init__(self, api: BotApi) -> None:
        self._api = api
        self._pending: set[asyncio.Task[None]] = set()

    def answer(self, query_id: str, toast: Toast) -> None:
        task = asyncio.create_task(self._answer(query_id, toast))
        self._pending.add(task)
        task.add_done_callback(self._pending.discard)

    async def wait_for_room(self) -> None:
        while len(self._pending) > MOST_PENDING:
            await asyncio.wait(self._pending, return_when=asyncio.FIRST_COMPLETED)

    async def stop(self, grace: float) -> None:
        await finish_or_cancel(list(self._pending), grace)

    async def _answer(self, query_id: str, toast: Toast) -> None:
        # Lets the next poll leave first, so that a batch's toasts are sent during its round trip.
        await asyncio.sleep(0)
        answer = {
            "callback_query_id": query_id,
            "text": toast.text or None,
            "show_alert": toast.alert or None,
            "url": toast.url or None,
        }
        try:
            await call_with_retries(self._api, "answerCallbackQuery", answer, within=ANSWERABLE_FOR)
        except CallFailed as error:
            if not (isinstance(error, Rejected) and error.says("too old")):
                log.warning("press left unanswered", why=str(error))
