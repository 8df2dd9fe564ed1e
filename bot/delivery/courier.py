"""Carries out one job for one chat: chooses between send and edit, and records what got through."""

import asyncio
from collections.abc import Callable
from typing import Any

import structlog

from bot.delivery.budget import Pace
from bot.delivery.mailbag import Job, Mailbag, Task
from bot.delivery.panel import Panel
from bot.keyboards.callback import markup
from bot.storage import matches, outbox
from bot.storage.database import Database
from bot.storage.matches import Match, Shown
from bot.storage.outbox import Kind, Letter, Post
from bot.telegram import BotApi, Rejected, Unreachable
from bot.views.screen import Screen

log = structlog.get_logger()

# By now the panel has scrolled out of sight, so its next card comes as a new message.
PANEL_SCROLLS_AWAY = 60.0
UPLOAD_ATTEMPTS = 3
_BLANK = "· · ·"
_AS_HTML = {"parse_mode": "HTML", "link_preview_options": '{"is_disabled":true}'}
_NO_ACCESS = ("rights", "write access", "forbidden", "topic_", "restricted", "not found", "deactivated")


def _is_shut_out(error: Rejected) -> bool:
    return error.code == 403 or (error.says(*_NO_ACCESS) and not error.says("message to "))


def _is_final(error: Rejected) -> bool:
    """False when the refusal is about the token or the chat's id rather than about this message."""
    return error.code in (400, 403) and not error.migrate_to


class Courier:
    def __init__(
        self,
        api: BotApi,
        database: Database,
        clock: Callable[[], float],
        render: Callable[[Match[Any]], Screen],
    ) -> None:
        self._api = api
        self._database = database
        self._clock = clock
        self._render = render
        self._now = asyncio.get_running_loop().time

    async def carry(self, bag: Mailbag, job: Job) -> None:
        """Raises CallFailed if the job is still to be done."""
        try:
            if job.task is Task.POST:
                await self._post(bag, job.subject, job.pace)
            elif job.task is Task.CLEAR_OLD:
                await self._clear_old(bag, job.subject)
            else:
                await self._show(bag, job)
        except Rejected as error:
            if not _is_final(error):
                raise
            is_shut_out = _is_shut_out(error)
            log.warning("chat refuses messages" if is_shut_out else "message refused", why=str(error))
            if is_shut_out and not (job.task is Task.POST and job.subject.post.is_notice):
                bag.close_topic(job.topic)
            else:
                self.give_up(bag, job)

    def give_up(self, bag: Mailbag, job: Job) -> None:
        if job.task is Task.POST:
            self.strike_off(bag, job.subject)
        elif (match := job.subject.match) and job.task is not Task.CLEAR_OLD:
            self._write_off(job.subject, match)
        else:
            self._record(job.subject, job.subject.shown._replace(old_message_id=0))

    def strike_off(self, bag: Mailbag, letter: Letter) -> None:
        bag.remove_post(letter)
        if letter.id:
            self._database.note_receipt(outbox.done_receipt(letter))

    async def _post(self, bag: Mailbag, letter: Letter, pace: Pace | None) -> None:
        post = letter.post
        if post.is_notice and bag.has_just_said(letter, self._now()):
            return self.strike_off(bag, letter)
        if post.kind is Kind.SEND:
            message_id = await self._send_picture(bag, pace, post) or await self._send(
                bag, pace, post.topic, post.text, post.markup, silent=post.silent
            )
            if post.retractable:
                self._database.note_receipt(outbox.sent_receipt(letter, message_id, self._clock()))
            if post.is_notice:
                bag.note_notice(letter, self._now())
        elif post.kind is Kind.RETRACT:
            for message_id in await self._sent_under(bag, post.tag):
                await self._delete(bag, message_id)
                self._database.note_receipt(outbox.retracted_receipt(letter, message_id))
        elif post.kind is Kind.REWRITE:
            for message_id in await self._sent_under(bag, post.tag):
                await self._edit(bag, pace, message_id, post.text, post.markup)
        elif post.shown_in == bag.chat_id and post.kind is Kind.DELETE:
            await self._delete(bag, post.message_id)
        elif post.shown_in == bag.chat_id:
            await self._edit(bag, pace, post.message_id, post.text, post.markup)
        return self.strike_off(bag, letter)

    async def _sent_under(self, bag: Mailbag, tag: str) -> list[int]:
        async with self._database.transaction() as tx:
            return await outbox.sent_messages(tx, bag.chat_id, tag)

    async def _show(self, bag: Mailbag, job: Job) -> None:
        panel: Panel = job.subject
        match = panel.match
        assert match is not None
        if not match.live and not panel.has_message_in(bag.chat_id):
            return self._write_off(panel, match)
        screen, step = self._render(match), match.state.step
        contents = hash((screen.text, str(screen.keyboard)))
        has_scrolled_away = (
            screen.follows_chat
            and step != panel.shown.step
            and self._clock() - panel.shown.sent_at > PANEL_SCROLLS_AWAY
        )
        is_known_to_be_there, panel.contents = contents == panel.contents, None
        panel.begin_showing(step, job.pace)
        shown = panel.shown._replace(revision=match.revision, step=step)

        if match.live and (job.task is Task.SUMMON or has_scrolled_away or panel.must_move(bag.chat_id)):
            is_first = not panel.shown.message_id
            old = panel.shown.message_id if panel.shown.chat_id == bag.chat_id else 0
            message_id = await self._send(
                bag, job.pace, panel.topic, screen.text, markup(screen.keyboard), silent=not is_first
            )
            shown = Shown(match.revision, step, bag.chat_id, message_id, match.revision, self._clock(), old)
            panel.lost = False
            if job.task is Task.SUMMON:
                panel.summoned_at = self._now()
        elif not is_known_to_be_there:
            panel.lost = not await self._edit_panel(bag, job, match, screen)
            if panel.lost:
                return None
        panel.contents = contents
        panel.arrived(self._now())
        return self._record(panel, shown) if match.live else self._write_off(panel, match)

    async def _edit_panel(self, bag: Mailbag, job: Job, match: Match[Any], screen: Screen) -> bool:
        try:
            return await self._edit(
                bag, job.pace, job.subject.shown.message_id, screen.text, markup(screen.keyboard)
            )
        except Rejected as error:
            # Only a send is told that the group has become a supergroup, so one is worth trying.
            if match.live and _is_final(error):
                return False
            raise

    async def _clear_old(self, bag: Mailbag, panel: Panel) -> None:
        if panel.shown.chat_id == bag.chat_id:
            await self._delete(bag, panel.shown.old_message_id)
        self._record(panel, panel.shown._replace(old_message_id=0))

    def _write_off(self, panel: Panel, match: Match[Any]) -> None:
        self._record(panel, panel.shown._replace(revision=match.revision, sent_revision=match.revision))

    def _record(self, panel: Panel, shown: Shown) -> None:
        panel.shown, panel.changed_at = shown, self._now()
        if not panel.is_behind and not panel.is_summoned:
            panel.match = None
        self._database.note_receipt(matches.shown_receipt(panel.match_id, shown))

    async def _send(
        self, bag: Mailbag, pace: Pace | None, topic: int, text: str, buttons: object, *, silent: bool
    ) -> int:
        message = await self._write(
            bag,
            pace,
            "sendMessage",
            message_thread_id=topic or None,
            text=text,
            reply_markup=buttons,
            disable_notification=silent or None,
            **_AS_HTML,
        )
        return int(message["message_id"])

    async def _send_picture(self, bag: Mailbag, pace: Pace | None, post: Post) -> int | None:
        if not (picture := bag.pictures.get(post.picture)):
            return None
        try:
            message = await self._write(
                bag, pace, "sendPhoto", message_thread_id=post.topic or None, photo=picture
            )
        except Rejected as error:
            if not _is_final(error):
                raise
            return None
        except Unreachable:
            # Some relays pass everything but uploads.
            bag.failed_uploads += 1
            if bag.failed_uploads % UPLOAD_ATTEMPTS == 0:
                bag.pictures[post.picture] = b""
            raise
        return int(message["message_id"])

    async def _edit(
        self, bag: Mailbag, pace: Pace | None, message_id: int, text: str, buttons: object
    ) -> bool:
        """Returns whether the message now holds the text."""
        try:
            await self._write(
                bag,
                pace,
                "editMessageText",
                message_id=message_id,
                text=text,
                reply_markup=buttons,
                **_AS_HTML,
            )
        except Rejected as error:
            if not _is_final(error) or _is_shut_out(error):
                raise
            return error.says("not modified")
        return True

    async def _delete(self, bag: Mailbag, message_id: int) -> None:
        try:
            await self._api.call("deleteMessage", chat_id=bag.chat_id, message_id=message_id)
        except Rejected as error:
            if not _is_final(error) or _is_shut_out(error):
                raise
            if not error.says("not found"):
                # After two days a message can only be edited.
                post = Post(
                    Kind.EDIT, text=_BLANK, is_notice=True, shown_in=bag.chat_id, message_id=message_id
                )
                bag.add_post(Letter(0, bag.chat_id, self._clock(), post), self._now(), self._now())

    async def _write(self, bag: Mailbag, pace: Pace | None, method: str, **parameters: Any) -> Any:
        is_counted = False
        try:
            result = await self._api.call(method, chat_id=bag.chat_id, **parameters)
            is_counted = True
            return result
        except Unreachable as error:
            is_counted = error.may_have_worked
            raise
        except Rejected as error:
            is_counted = error.says("not modified")
            raise
        finally:
            if is_counted:
                bag.budget.spend(self._now(), pace or Pace.AT_ONCE)
