"""A turn: one transaction's view of the matches, and all that it leaves owed to the chats."""

import sqlite3
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import structlog

from bot.decks import Decks
from bot.delivery.budget import Pace
from bot.delivery.service import ChatGone, Delivery, Owed, PanelChanged
from bot.keyboards.callback import markup
from bot.storage import chats, matches, outbox, prompts
from bot.storage.chats import Chat
from bot.storage.database import Database, Transaction, is_outage
from bot.storage.matches import Match, S, Status, Table
from bot.storage.outbox import Kind, Letter, OutboxFull, Post
from bot.storage.prompts import Prompt
from bot.storage.states import Game
from bot.views.screen import Screen

log = structlog.get_logger()

GREETING = "greeting"


@dataclass(frozen=True)
class Host:
    """What every turn needs."""

    database: Database
    delivery: Delivery
    decks: Decks
    clock: Callable[[], float]
    rng: Random
    bot_id: int
    username: str

    @asynccontextmanager
    async def turn(self) -> AsyncIterator["Turn"]:
        """The chat hears of nothing until the commit has succeeded."""
        async with self.database.transaction() as tx:
            turn = Turn(self, tx)
            yield turn
        self.delivery.accept(turn.owed)
        if turn.has_erased:
            self.database.needs_scrub = True
            # The commit stands whatever happens here, and upkeep tries again.
            with suppress(sqlite3.Error):
                await self.database.scrub()

    async def follow_upgrade(self, old_id: int, new_id: int) -> None:
        async with self.turn() as turn:
            await turn.follow_upgrade(old_id, new_id)


class Turn:
    def __init__(self, host: Host, tx: Transaction) -> None:
        self.host = host
        self.tx = tx
        self.now = host.clock()
        self.owed: list[Owed] = []
        self.has_erased = False

    @asynccontextmanager
    async def all_or_nothing(self) -> AsyncIterator[None]:
        owed_before = len(self.owed)
        try:
            async with self.tx.savepoint():
                yield
        except Exception:
            del self.owed[owed_before:]
            raise

    async def table(self, chat_id: int, topic: int) -> Table:
        return Table(await chats.find_or_add(self.tx, chat_id, self.now), topic)

    def address(self, table: Table) -> str | None:
        """The name that commands must carry there."""
        return None if table.chat.is_private else self.host.username

    async def running(self, table: Table, game: Game) -> Match[Any] | None:
        """For someone about to start that game: an abandoned one is closed to make way."""
        match = (await matches.live_at(self.tx, table)).get(game)
        if match and match.state.is_abandoned(self.now - match.touched_at):
            await self.drop(match)
            return None
        return match

    async def open(self, table: Table, game: Game, state: S, pace: Pace = Pace.SCREEN) -> Match[S]:
        match = await matches.add(self.tx, table, game, state, self.now)
        await chats.note_activity(self.tx, table.chat, self.now)
        self.owed.append(PanelChanged(match, pace))
        return match

    async def save(
        self, match: Match[S], state: S, *, pace: Pace = Pace.MARK, move: bool = False, touch: bool = True
    ) -> Match[S]:
        """With `move`, the panel goes to a new message below whatever was posted."""
        if state == match.state and not move:
            return match
        changed = replace(
            match,
            state=state,
            status=Status.FINISHED if state.over else match.status,
            touched_at=self.now if touch else match.touched_at,
            revision=match.revision + 1,
            moved=match.revision + 1 if move else match.moved,
        )
        return await self._store(changed, pace)

    async def redact(self, match: Match[S], state: S) -> Match[S]:
        """Overwrites a finished match, leaving no copy of what it held."""
        redacted = replace(match, state=state)
        if state != match.state:
            matches.save(self.tx, redacted)
            self.has_erased = True
        return redacted

    async def forget(self, chat: Chat, last_word: Post) -> None:
        """Erases the chat. What is still to be said to it has no row, so a crash may lose that."""
        panels = [self.host.delivery.message_of(match) for match in await matches.live_in(self.tx, chat)]
        deletions = [Post(Kind.DELETE, shown_in=chat.telegram_id, message_id=each) for each in panels if each]
        await chats.erase(self.tx, chat)
        self.has_erased = True
        self.owed.append(ChatGone(chat.telegram_id))
        self.owed += [Letter(0, chat.telegram_id, self.now, post) for post in (*deletions, last_word)]

    async def drop(self, match: Match[Any]) -> None:
        """Ends a match with no results."""
        await self._store(replace(match, status=Status.DROPPED, revision=match.revision + 1), Pace.NOTICE)

    async def bring_down(self, match: Match[S]) -> Match[S]:
        return await self._store(replace(match, revision=match.revision + 1, summoned=match.revision + 1))

    async def _store(self, match: Match[S], pace: Pace = Pace.MARK) -> Match[S]:
        matches.save(self.tx, match)
        self.owed.append(PanelChanged(match, pace))
        if not match.live:
            await self.withdraw_prompts(match)
        return match

    async def post(self, table: Table, screen: Screen, *, tag: str = "", silent: bool = False) -> None:
        """A tag lets the post be rewritten or retracted later."""
        post = Post(Kind.SEND, text=screen.text, markup=markup(screen.keyboard), tag=tag, silent=silent)
        await self.enqueue(table, replace(post, retractable=bool(tag)))

    async def rewrite(self, table: Table, tag: str, screen: Screen) -> None:
        await self.enqueue(
            table, Post(Kind.REWRITE, text=screen.text, markup=markup(screen.keyboard), tag=tag)
        )

    async def notice(
        self,
        table: Table,
        screen: Screen,
        *,
        tag: str = "",
        delay: float = 0,
        picture: str = "",
        retractable: bool = False,
    ) -> None:
        """Help, a refusal or a picture: last in line, and said once however often it is asked for."""
        tag = tag or f"notice:{table.topic}:{zlib.crc32(screen.text.encode())}"
        post = Post(Kind.SEND, text=screen.text, markup=markup(screen.keyboard), tag=tag, is_notice=True)
        await self.enqueue(table, replace(post, picture=picture, retractable=retractable), delay)

    async def edit(self, table: Table, message: tuple[int, int], screen: Screen, *, urgent: bool) -> None:
        chat_id, message_id = message
        post = Post(Kind.EDIT, text=screen.text, markup=markup(screen.keyboard), tag=f"edit:{message_id}")
        await self.enqueue(
            table, replace(post, is_notice=not urgent, shown_in=chat_id, message_id=message_id)
        )

    async def delete(self, table: Table, message: tuple[int, int]) -> None:
        await self.enqueue(table, Post(Kind.DELETE, shown_in=message[0], message_id=message[1]))

    async def retract(self, table: Table, tag: str) -> None:
        await self.enqueue(table, Post(Kind.RETRACT, tag=tag))

    async def enqueue(self, table: Table, post: Post, delay: float = 0) -> None:
        self.owed.append(
            await outbox.add(self.tx, table.chat, replace(post, topic=table.topic), self.now + delay)
        )

    async def withdraw_prompt(self, match: Match[Any], prompt: Prompt) -> None:
        if await prompts.remove(self.tx, prompt):
            await self.retract(match.table, prompt.tag)

    async def withdraw_prompts(self, match: Match[Any]) -> None:
        for prompt in await prompts.of_match(self.tx, match.id):
            await self.withdraw_prompt(match, prompt)

    async def follow_upgrade(self, old_id: int, new_id: int) -> None:
        """Telegram tells of an upgrade up to three times, in any order; only the first does anything."""
        chat = await chats.find_or_add(self.tx, old_id, self.now)
        if chat.telegram_id == new_id:
            return
        chat = await chats.upgrade(self.tx, chat, new_id)
        with suppress(OutboxFull):
            await self.retract(Table(chat), GREETING)
        self.owed.append(ChatGone(old_id))
        await self.recall_owed(chat)
        log.info("group became a supergroup", chat=new_id, was=old_id)

    async def recall_owed(self, chat: Chat | None = None) -> None:
        """Hands delivery what the database says is owed, to one chat or to all."""
        self.owed += await outbox.pending(self.tx, chat)
        for match_id in await matches.owed_ids(self.tx, chat):
            try:
                if match := await matches.by_id(self.tx, match_id):
                    self.owed.append(PanelChanged(match))
            except Exception as error:
                if is_outage(error):
                    raise
                log.exception("stored match cannot be read", match=match_id)
