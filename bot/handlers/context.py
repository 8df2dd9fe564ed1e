"""What handlers are given, and what they give back."""

import math
from collections.abc import Awaitable, Callable, Mapping, Set
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, NamedTuple

from aiogram.types import Message, User

from bot.games.names import LONGEST_NAME, Person, clean, graphemes
from bot.games.typed_lists import Entry
from bot.keyboards.callback import Press
from bot.matches import Turn
from bot.storage import chats
from bot.storage.chats import Chat
from bot.storage.copies import Copy
from bot.storage.matches import Match, S, Table
from bot.storage.outbox import Kind, Post
from bot.views.screen import Screen, Toast


@dataclass(frozen=True, slots=True)
class Pressed(Generic[S]):
    """A press whose chat, match and step have been checked."""

    turn: Turn
    match: Match[S]
    press: Press
    person: Person
    # The chat id and message id that the button was under.
    message: tuple[int, int]
    # For how many seconds the screen has been in the chat.
    age: float = math.inf

    @property
    def state(self) -> S:
        return self.match.state


class AdminCheck(NamedTuple):
    """An update that waits for Telegram to name the admins: `then` runs later, in a turn of its own.

    Its second argument is None if Telegram would not say. Handlers get one made by `Turn.is_admin`.
    """

    chat_id: int
    user_id: int
    then: Callable[[Turn, bool | None], Awaitable[Toast | None]]


Outcome = Toast | AdminCheck | None


class GameHandlers(NamedTuple):
    """How the shared handlers reach a game."""

    presses: Mapping[Any, Callable[[Pressed[Any]], Awaitable[Toast]]]
    # Says why the rules refused, given the reason and the state.
    explain: Callable[[Enum, Any], str]
    open: Callable[[Turn, Table, str], Awaitable[None]]
    may_stop: Callable[[Any, Person], bool]
    # A game stopped before it has begun is dropped, with no results and no call to `stop`.
    has_begun: Callable[[Any], bool]
    stop: Callable[[Turn, Match[Any]], Awaitable[None]]
    # Takes the prompt's purpose and the typed text; returns whether the prompt is answered.
    reply: Callable[[Turn, Match[Any], Person, str, str], Awaitable[bool]]
    # Verbs that change nothing, and so work from an earlier screen too.
    only_looking: frozenset[str] = frozenset()
    # Verbs that get only a toast while their button is new in its place.
    irreversible: frozenset[str] = frozenset()
    # Verbs that are the admins' alone under /poryadok.
    for_leaders: frozenset[str] = frozenset()
    # Verbs that even someone whom an admin has removed may press.
    for_anyone: frozenset[str] = frozenset()
    # Plain text in a private chat; returns whether the game had a use for it.
    hear: Callable[[Turn, Match[Any], str], Awaitable[bool]] | None = None
    # Called for live matches, and for each table's last finished one.
    leave: Callable[[Turn, Match[Any], Person], Awaitable[None]] | None = None
    # After «Продолжить» or «Новая партия»: takes the idle match, and whether it goes on.
    after_idling: Callable[[Turn, Match[Any], bool], Awaitable[None]] | None = None
    # A press has come from an earlier screen of a finished match, in this message.
    clear_a_leftover: Callable[[Turn, Match[Any], tuple[int, int]], Awaitable[None]] | None = None
    # Before /zabyt: what one of the game's posts should become, or `Kind.DELETE`, or None to leave it.
    take_back: Callable[[Turn, Copy], Awaitable[Screen | Kind | None]] | None = None
    # Takes a user id, and the ids of that person's own phrases that the match has dealt.
    forget_person: Callable[[Turn, Match[Any], int, Set[str]], Awaitable[None]] | None = None
    # A post that was still waiting when someone in it was forgotten, made afresh if it can be.
    say_anew: Callable[[Turn, Post], Awaitable[Screen | None]] | None = None
    # A reply to a post that is no prompt: takes its tag and the text; returns whether it was the game's.
    reply_to_post: Callable[[Turn, str, Person, str], Awaitable[bool]] | None = None


def person_of(user: User) -> Person:
    name = clean(user.first_name) or clean(user.last_name or "") or clean(user.username or "")
    aliases = [f"@{user.username}"[:LONGEST_NAME]] if user.username else []
    if user.last_name:
        aliases.append(clean(user.full_name)[: 2 * LONGEST_NAME])
    name = name if len(name) <= LONGEST_NAME else "".join(graphemes(name)[:LONGEST_NAME])
    return Person(user.id, name, tuple(aliases))


def mentions_in(message: Message) -> tuple[Entry, ...]:
    text, found = (message.text or "").encode("utf-16-le"), []
    for entity in message.entities or ():
        if entity.user and not entity.user.is_bot:
            name = text[2 * entity.offset :][: 2 * entity.length].decode("utf-16-le", "ignore").strip()
            rest = text[2 * entity.offset :].decode("utf-16-le", "ignore").strip()
            found.append(Entry(name, person_of(entity.user), len(rest) - len(name)))
    return tuple(each for each in found if each.name)


def author_of(message: Message) -> Person:
    """An anonymous admin or a channel writes as a placeholder user, who must match no seat."""
    if message.sender_chat or message.from_user is None:
        return Person(0, "")
    return person_of(message.from_user)


def speaks_for_the_chat(message: Message) -> bool:
    """True if the author is an admin without our asking: an anonymous one, or a private chat's owner."""
    return message.chat.id > 0 or bool(message.sender_chat and message.sender_chat.id == message.chat.id)


def topic_of(message: Message) -> int:
    # A reply in an ordinary supergroup has a thread id too.
    return (message.is_topic_message and message.message_thread_id) or 0


async def table_of(turn: Turn, message: Message) -> Table:
    chat = await chats.find_or_add(turn.tx, message.chat.id, turn.now)
    return await table_in(turn, chat, message)


async def table_in(turn: Turn, chat: Chat, message: Message) -> Table:
    """Comments look like any chain of replies, until one of them replies to the channel's post itself."""
    thread, replied = message.message_thread_id, message.reply_to_message
    if message.is_topic_message or chat.is_private:
        return Table(chat, topic_of(message))
    if replied and replied.is_automatic_forward:
        await chats.note_thread(turn.tx, chat, replied.message_id)
        return Table(chat, -replied.message_id)
    return Table(chat, -thread if thread and await chats.has_thread(turn.tx, chat, thread) else 0)
