"""A turn: one transaction's view of the matches, and all that it leaves owed to the chats."""

import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

import structlog

from bot.authority import AdminCache
from bot.decks import Decks
from bot.delivery.budget import Pace
from bot.delivery.service import ChatGone, Delivery, Owed, PanelChanged, Withdrawn
from bot.delivery.showing import may_have_been_sent
from bot.games.names import Person
from bot.games.typed_lists import Entry
from bot.keyboards.callback import markup
from bot.storage import chats, copies, damage, look_ups, matches, outbox, people, prompts
from bot.storage.chats import Chat
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.matches import Match, S, Status, Table
from bot.storage.outbox import Kind, Letter, Post, Urgency
from bot.storage.prompts import Prompt
from bot.storage.states import Game
from bot.views.damage import apology
from bot.views.forget import STAND_IN
from bot.views.panels import panel
from bot.views.privacy import Policy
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
    other_usernames: tuple[str, ...] = ()
    admins: AdminCache = field(default_factory=AdminCache)
    policy: Policy = field(default_factory=Policy)

    def answers_to(self, username: str) -> bool:
        return username.lower() in map(str.lower, (self.username, *self.other_usernames))

    @asynccontextmanager
    async def turn(self) -> AsyncIterator["Turn"]:
        """The chat hears of nothing until the commit has succeeded."""
        self.database.observe_clock(self.clock())
        async with self.database.transaction() as tx:
            turn = Turn(self, tx)
            yield turn
            if tx.losses:
                await _own_up(turn)
        self.delivery.accept(turn.owed)
        if turn.has_erased:
            self.database.needs_scrub = True
            # The commit stands whatever happens here, and upkeep tries again.
            with suppress(StorageError):
                await self.database.scrub()

    async def follow_upgrade(self, old_id: int, new_id: int) -> None:
        async with self.turn() as turn:
            await turn.follow_upgrade(old_id, new_id)


class Cause(NamedTuple):
    """The update that is being applied."""

    person: int = 0
    # The message that a refusal replies to, as its chat id and message id.
    message: tuple[int, int] = (0, 0)
    # Set when it comes back from an admin look-up: when it first came, and what Telegram said, if anything.
    deferred_at: float | None = None
    is_admin: bool | None = None
    # Who wrote the message, and the mentions in it that carry their users.
    author: Person = Person(0, "")
    mentions: tuple[Entry, ...] = ()


class AdminsNeeded(Exception):
    """The update is stored, and applied afresh once Telegram has named the chat's admins."""


class Turn:
    def __init__(self, host: Host, tx: Transaction) -> None:
        self.host = host
        self.tx = tx
        self.now = host.clock()
        self.owed: list[Owed] = []
        self.has_erased = False
        self.cause = Cause()
        # Off while a game is being stopped: that must work however much the game is owed.
        self.limits_posts = True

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

    def is_admin(self, chat: Chat, *, afresh: bool = False) -> bool | None:
        """Whether whoever is acting is one; None if Telegram would not say. May raise AdminsNeeded."""
        if chat.is_private or self.cause.person == chat.telegram_id:
            return True
        if self.cause.person <= 0:
            return False
        if self.cause.deferred_at is not None:
            return self.cause.is_admin
        known = None if afresh else self.host.admins.verdict(chat.telegram_id, self.cause.person, self.now)
        if known is None:
            raise AdminsNeeded
        return known

    def address(self, table: Table) -> str | None:
        """The name that commands must carry there."""
        return None if table.chat.is_private else self.host.username

    async def running(self, table: Table, game: Game) -> Match[Any] | None:
        return (await matches.live_at(self.tx, table)).get(game)

    async def open(self, table: Table, game: Game, state: S, pace: Pace = Pace.SCREEN) -> Match[S]:
        await outbox.require_room(self.tx, table.chat, table.topic, game)
        match = await matches.add(self.tx, table, game, state, self.now)
        people.note(self.tx, match.id, frozenset(), state.people)
        await chats.note_activity(self.tx, table.chat, self.now)
        # A panel that a command has called up takes no button's place, so it has no second tap to fear.
        was = match if self.cause.message[1] else None
        self.owed.append(PanelChanged(match, pace, self.cause.person, was))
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
        people.note(self.tx, match.id, match.state.people, state.people)
        return await self._store(changed, pace, was=match)

    def amend(self, match: Match[S], state: S) -> Match[S]:
        """Stores a change that no screen shows, so the chat is owed nothing."""
        amended = replace(match, state=state)
        if state != match.state:
            matches.save(self.tx, amended)
            people.note(self.tx, match.id, match.state.people, state.people)
        return amended

    async def redact(self, match: Match[S], state: S) -> Match[S]:
        """Overwrites a finished match, leaving no copy of what it held."""
        self.has_erased |= state != match.state
        return self.amend(match, state)

    async def forget(self, chat: Chat, last_word: Post, take_back: Sequence[Post] = ()) -> None:
        """Erases the chat. Its panels are deleted and `take_back` is carried out, even after a crash."""
        here = chat.telegram_id
        panels = [
            (at, message_id)
            for match_id, shown in (await matches.panels_in(self.tx, chat)).items()
            for at, message_id in self.host.delivery.messages_of(here, match_id, shown)
        ]
        deletions = [Post(Kind.DELETE, shown_in=at, message_id=each) for at, each in panels]
        damage.erase_contents(self.tx, chat.key)
        await chats.erase(self.tx, chat)
        self.has_erased = True
        self.owed.append(ChatGone(here))
        self.owed += [
            await copies.add_errand(self.tx, here, post, self.now) for post in (*deletions, *take_back)
        ]
        self.owed.append(Letter(0, here, self.now, last_word))

    def withdraw(self, letter: Letter) -> None:
        """Takes back a post that is still waiting, and leaves no copy of it."""
        sql, parameters = outbox.done_receipt(letter)
        self.tx.queue(sql, *parameters)
        self.owed.append(Withdrawn(letter.chat_id, letter.id))
        self.has_erased = True

    async def drop(self, match: Match[Any]) -> None:
        """Ends a match with no results."""
        await self._store(replace(match, status=Status.DROPPED, revision=match.revision + 1))

    async def bring_down(self, match: Match[S]) -> Match[S]:
        return await self._store(
            replace(match, revision=match.revision + 1, summoned=match.revision + 1), was=match
        )

    async def _store(self, match: Match[S], pace: Pace = Pace.MARK, was: Match[S] | None = None) -> Match[S]:
        matches.save(self.tx, match)
        self.owed.append(PanelChanged(match, pace, self.cause.person, was))
        if not match.live:
            await self.withdraw_prompts(match)
        return match

    async def post(
        self, table: Table, screen: Screen, *, tag: str = "", silent: bool = False, game: str = ""
    ) -> None:
        """Part of the play, so its game's panel comes after it. A tag lets it be rewritten or retracted."""
        await self.enqueue(
            table, _post(Kind.SEND, screen, tag=tag, retractable=bool(tag), silent=silent, game=game)
        )

    async def rewrite(self, table: Table, tag: str, screen: Screen, *, game: str = "") -> None:
        await self.enqueue(table, _post(Kind.REWRITE, screen, tag=tag, game=game))

    async def notice(
        self,
        table: Table,
        screen: Screen,
        *,
        tag: str = "",
        delay: float = 0,
        picture: str = "",
        retractable: bool = False,
        reply_to: tuple[int, int] = (0, 0),
    ) -> None:
        """Help, a refusal or a picture: last in line, and said once however often it is asked for."""
        post = _post(
            Kind.SEND,
            screen,
            tag=tag or f"notice:{table.topic}:{zlib.crc32(screen.text.encode())}",
            urgency=Urgency.LAST,
            droppable=True,
            picture=picture,
            retractable=retractable,
            shown_in=reply_to[0],
            message_id=reply_to[1],
        )
        await self.enqueue(table, post, delay)

    async def refuse(self, table: Table, screen: Screen, *, tag: str = "", retractable: bool = False) -> None:
        """A notice in reply to the message that it refuses."""
        await self.notice(table, screen, tag=tag, retractable=retractable, reply_to=self.cause.message)

    async def ask(self, table: Table, screen: Screen, *, tag: str) -> None:
        """A question with buttons, for someone whom no flood of notices may keep waiting."""
        await self.enqueue(table, _post(Kind.SEND, screen, tag=tag, urgency=Urgency.SOON, retractable=True))

    async def edit(
        self, table: Table, message: tuple[int, int], screen: Screen, *, urgent: bool, game: str = ""
    ) -> None:
        """One that is not urgent may be dropped."""
        chat_id, message_id = message
        tag = f"edit:{message_id}" if chat_id == table.chat.telegram_id else f"edit:{message_id}:former"
        post = _post(Kind.EDIT, screen, tag=tag, shown_in=chat_id, message_id=message_id, game=game)
        await self.enqueue(table, replace(post, urgency=Urgency.SOON, droppable=not urgent))

    async def delete(self, table: Table, message: tuple[int, int]) -> None:
        await self.enqueue(table, Post(Kind.DELETE, shown_in=message[0], message_id=message[1]))

    async def retract(self, table: Table, tag: str) -> None:
        await self.enqueue(table, Post(Kind.RETRACT, tag=tag))

    async def enqueue(self, table: Table, post: Post, delay: float = 0) -> None:
        post = replace(post, topic=table.topic)
        letter = await outbox.add(self.tx, table.chat, post, self.now + delay, limited=self.limits_posts)
        self.owed.append(letter._replace(by=self.cause.person))

    async def withdraw_prompt(self, match: Match[Any], prompt: Prompt) -> None:
        if await prompts.remove(self.tx, prompt):
            await self.retract(match.table, prompt.tag)
            await self.retract(match.table, prompt.retry_tag)

    async def withdraw_prompts(self, match: Match[Any]) -> None:
        for prompt in await prompts.of_match(self.tx, match.id):
            await self.withdraw_prompt(match, prompt)

    async def follow_upgrade(self, old_id: int, new_id: int) -> None:
        """Telegram tells of an upgrade up to three times, in any order; only the first does anything."""
        chat = await chats.find_or_add(self.tx, old_id, self.now)
        if chat.telegram_id == new_id:
            return
        chat = await chats.upgrade(self.tx, chat, new_id)
        await self.retract(Table(chat), GREETING)
        self.owed.append(ChatGone(old_id))
        await self.recall_owed(chat)
        log.info("group became a supergroup", chat=new_id, was=old_id)

    async def recall_owed(self, chat: Chat | None = None) -> None:
        """Hands delivery what the database says is owed, to one chat or to all."""
        letters = await outbox.pending(self.tx, chat)
        if chat is None:
            for letter in letters:
                if letter.post.kind is Kind.SEND and letter.post.retractable:
                    copies.doubt(self.tx, letter.chat_id, letter.post.tag, self.now)
            letters += await copies.errands(self.tx, STAND_IN.text)
            # Read here only so that a chat is told of one that is damaged.
            await look_ups.pending(self.tx)
        self.owed += letters
        for match_id in await matches.owed_ids(self.tx, chat):
            if match := await matches.by_id(self.tx, match_id):
                self.owed.append(PanelChanged(match))
                if chat is None and may_have_been_sent(match, panel(match), self.now):
                    copies.doubt(self.tx, match.table.chat.telegram_id, copies.panel_tag(match.id), self.now)


async def _own_up(turn: Turn) -> None:
    """Whoever met an unreadable value has gone on without it. Here the log and the chat learn of that."""
    turn.has_erased, turn.cause = True, Cause()
    for loss in damage.record(turn.tx, turn.now):
        chat = await chats.by_key(turn.tx, loss.chat)
        log.warning("damaged row set aside", table=loss.spot.table, chat=chat and chat.telegram_id)
        if chat:
            tag = f"damage:{loss.topic}:{loss.spot.name}"
            post = _post(Kind.SEND, apology(loss.spot), tag=tag, urgency=Urgency.SOON)
            await turn.enqueue(Table(chat, loss.topic), post)


def _post(kind: Kind, screen: Screen, **how: Any) -> Post:
    return Post(kind, text=screen.text, markup=markup(screen.keyboard), **how)
