"""Finds out whether someone is a chat's admin: after the commit, and in nobody's way."""

import asyncio

import structlog

from bot.delivery.service import finish_or_cancel
from bot.delivery.toasts import Toaster
from bot.handlers.context import AdminCheck
from bot.matches import Host
from bot.telegram import BotApi, CallFailed, Rejected, retry_delay
from bot.views import chat as wording
from bot.views.screen import Toast

log = structlog.get_logger()

MOST_WAITING_A_CHAT = 100
ATTEMPTS = 3
LONGEST_RETRY_DELAY = 5.0
# A flood of commands shares look-ups instead of making one each.
PAUSE_BETWEEN_LOOK_UPS = 1.0


class AdminChecks:
    def __init__(self, host: Host, api: BotApi, toaster: Toaster) -> None:
        self._host = host
        self._api = api
        self._toaster = toaster
        self._waiting: dict[int, list[tuple[AdminCheck, str | None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, check: AdminCheck, query_id: str | None) -> None:
        if check.chat_id not in self._waiting:
            self._waiting[check.chat_id] = []
            task = asyncio.create_task(self._serve(check.chat_id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        if len(self._waiting[check.chat_id]) < MOST_WAITING_A_CHAT:
            self._waiting[check.chat_id].append((check, query_id))
        elif query_id:
            self._toaster.answer(query_id, Toast(wording.ADMINS_UNKNOWN))

    async def stop(self, grace: float) -> None:
        await finish_or_cancel(list(self._tasks), grace)

    async def _serve(self, chat_id: int) -> None:
        try:
            while self._waiting[chat_id]:
                admins = await self._look_up(chat_id)
                checks, self._waiting[chat_id] = self._waiting[chat_id], []
                for check, query_id in checks:
                    toast = await self._conclude(check, None if admins is None else check.user_id in admins)
                    if query_id:
                        self._toaster.answer(query_id, toast or Toast())
                await asyncio.sleep(PAUSE_BETWEEN_LOOK_UPS)
        finally:
            del self._waiting[chat_id]

    async def _conclude(self, check: AdminCheck, is_admin: bool | None) -> Toast | None:
        try:
            async with self._host.turn() as turn:
                return await check.then(turn, is_admin)
        except Exception:
            log.exception("handler failed", chat=check.chat_id)
            return wording.BROKEN

    async def _look_up(self, chat_id: int) -> set[int] | None:
        for failures in range(ATTEMPTS):
            try:
                members = await self._api.call("getChatAdministrators", chat_id=chat_id)
                return {member["user"]["id"] for member in members}
            except (KeyError, TypeError):
                break
            except CallFailed as error:
                log.warning("admin look-up failed", chat=chat_id, why=str(error))
                delay = retry_delay(error, failures)
                if isinstance(error, Rejected) or delay > LONGEST_RETRY_DELAY:
                    break
                await asyncio.sleep(delay)
        return None
