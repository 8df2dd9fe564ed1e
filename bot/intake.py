"""Applies a batch of raw updates: one transaction for the batch, all or nothing for each update."""

from collections.abc import AsyncGenerator
from typing import Any

import structlog
from aiogram import Bot
from aiogram.client.session.base import BaseSession
from aiogram.types import Update

from bot.admins import AdminChecks
from bot.delivery.toasts import Toaster
from bot.handlers import build_dispatcher
from bot.handlers.context import AdminCheck, Outcome
from bot.keyboards import callback
from bot.matches import Host, Turn
from bot.storage import matches, seen
from bot.storage.database import is_outage
from bot.storage.outbox import OutboxFull
from bot.views import chat as wording
from bot.views.screen import Toast

log = structlog.get_logger()

RawUpdate = dict[str, Any]
UPDATE_KINDS = ("callback_query", "message", "my_chat_member")


class _Offline(BaseSession):
    """One offset confirms all chats, so a handler that waited for Telegram would stall them all."""

    async def close(self) -> None:
        pass

    async def make_request(self, *_: Any, **__: Any) -> Any:
        raise RuntimeError("handlers do not call Telegram")

    def stream_content(self, *_: Any, **__: Any) -> AsyncGenerator[bytes, None]:
        raise RuntimeError("handlers do not call Telegram")


def _dig(raw: Any, *path: str) -> Any:
    for key in path:
        raw = raw.get(key) if isinstance(raw, dict) else None
    return raw


def _place_of(raw: RawUpdate) -> tuple[int | None, int | None]:
    """The chat and topic, as far as they can be told without trusting the update's shape."""
    event = raw.get("message") or _dig(raw, "callback_query", "message") or raw.get("my_chat_member")
    chat_id = _dig(event, "chat", "id")
    topic = _dig(event, "message_thread_id") if _dig(event, "is_topic_message") else 0
    return chat_id if isinstance(chat_id, int) else None, None if "my_chat_member" in raw else topic


class Intake:
    def __init__(self, host: Host, toaster: Toaster, admin_checks: AdminChecks) -> None:
        self._host = host
        self._toaster = toaster
        self._admin_checks = admin_checks
        self._dispatcher = build_dispatcher()
        self._bot = Bot(f"{host.bot_id}:offline", session=_Offline())

    async def apply(self, batch: list[RawUpdate]) -> None:
        """When this returns, every move is on disk and may be confirmed. If it raises, none is."""
        await self._toaster.wait_for_room()
        outcomes: dict[int, tuple[RawUpdate, Outcome]] = {}
        async with self._host.turn() as turn:
            applied_before = await seen.among(turn.tx, [raw["update_id"] for raw in batch], turn.now)
            presses = (callback.parse(_dig(raw, "callback_query", "data")) for raw in batch)
            await matches.read_ahead(turn.tx, {press.match for press in presses if press})
            for raw in batch:
                if (update_id := raw["update_id"]) not in outcomes:
                    is_new = update_id not in applied_before
                    outcomes[update_id] = raw, await self._handle(turn, raw) if is_new else None
            await seen.add(turn.tx, outcomes, turn.now)
        for raw, outcome in outcomes.values():
            self._acknowledge(raw, outcome)

    async def _handle(self, turn: Turn, raw: RawUpdate) -> Outcome:
        if not any(raw.get(kind) for kind in UPDATE_KINDS):
            return None
        if isinstance(pressed_under := _dig(raw, "callback_query", "message"), dict):
            # Our own keyboard and formatting come back with each press, and are the dearest part to parse.
            for unused in ("reply_markup", "entities", "from"):
                pressed_under.pop(unused, None)
        try:
            update = Update.model_validate(raw, context={"bot": self._bot})
        except Exception as error:
            log.warning(
                "update skipped: cannot be parsed", update=raw["update_id"], error=type(error).__name__
            )
            return wording.UNKNOWN_BUTTON
        try:
            async with turn.all_or_nothing():
                outcome = await self._dispatcher.feed_update(self._bot, update, turn=turn)
        except OutboxFull:
            return wording.TOO_MANY_PENDING
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("handler failed", update=update.update_id, chat=_place_of(raw)[0])
            return wording.BROKEN
        return outcome if isinstance(outcome, Toast | AdminCheck) else None

    def _acknowledge(self, raw: RawUpdate, outcome: Outcome) -> None:
        chat_id, topic = _place_of(raw)
        if chat_id:
            self._host.delivery.note_activity(chat_id, topic)
        query_id = _dig(raw, "callback_query", "id")
        if isinstance(outcome, AdminCheck):
            self._admin_checks.submit(outcome, query_id)
        elif query_id:
            # A redelivered press gets an empty answer: a crash may have come before its first one.
            self._toaster.answer(query_id, outcome or Toast())
