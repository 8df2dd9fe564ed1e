"""One table: what its people do and see, written to a ledger in the order that it happened."""

import asyncio
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Literal

from benchmarks.storm import screens
from benchmarks.storm.model import Move, Verb
from benchmarks.storm.referee import Entry
from benchmarks.storm.screens import Screen, Stage
from bot.playground.emulator import Chat, Emulator, Message, Press, User

# Flood control alone can hold a screen for a minute, and a restart or a fault can double that.
PATIENCE = 240.0


class Stuck(Exception):
    """What the bot owed never came."""


class Table:
    def __init__(
        self,
        telegram: Emulator,
        chat: Chat,
        topic: int | None,
        people: list[User],
        rng: Random,
        tally: Counter[str],
    ) -> None:
        self.telegram = telegram
        self.chat = chat
        self.topic = topic
        self.people = people
        self.rng = rng
        self.tally = tally
        self.ledger: list[Entry] = []
        self.on_move: Callable[[], None] = lambda: None
        # The furthest that the game has been seen to get, and the message that showed it.
        self.screen = Screen(0, Stage.OVER)
        self.message: Message | None = None
        self.results: dict[int, Message] = {}
        self._changed = asyncio.Event()

    def __str__(self) -> str:
        return f"{self.chat.kind} {self.chat.id}" + (f", topic {self.topic}" if self.topic else "")

    def see(self, message: Message) -> None:
        if (screen := screens.read(message)) is None:
            return
        self.ledger.append(screen)
        if screen.stage is Stage.OVER:
            self.results[screen.match] = message
        if screen.position >= self.screen.position:
            self.screen, self.message = screen, message
            self._changed.set()
        else:
            self.tally["screens out of order"] += 1

    async def within(self, seconds: float, condition: Callable[[], object]) -> bool:
        try:
            async with asyncio.timeout(seconds):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            return False
        return True

    async def expect(self, what: str, condition: Callable[[], object]) -> None:
        if not await self.within(PATIENCE, condition):
            raise Stuck(what)

    def is_past(self, screen: Screen) -> bool:
        return self.screen.position > screen.position

    def command(
        self, person: User, verb: Verb, *names: str, as_sender_chat: Literal["group"] | None = None
    ) -> None:
        text = f"/{verb.name.lower()}@{self.telegram.bot.username} {', '.join(names)}"
        self.chat.say(person, text, topic=self.topic, as_sender_chat=as_sender_chat)
        self.ledger.append(Move(verb, person.first_name, names))
        self.on_move()

    def press(self, person: User, verb: Verb, label: str, *names: str, on: Screen | None = None) -> Move:
        on = on or self.screen
        move = Move(verb, person.first_name, names, on, self.tap(person, on.data(label)))
        self.ledger.append(move)
        return move

    def tap(self, person: User, data: str) -> Press:
        """A press that the referee need not know of."""
        assert self.message is not None
        self.on_move()
        return self.message.chat.press_data(person, self.message, data, inaccessible=self.message.deleted)
