"""Faults that belong to no chat: those on the wire and those in the stream of updates."""

import asyncio
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from bot.playground.emulator import WRITES, BadGateway, Emulator, Fault, Flood, Hang, LostReply, Reset

FAULTS: tuple[Fault, ...] = (Hang(2), Flood(2), BadGateway(), Reset(), LostReply())
CHANCE_OF_EACH = 0.02
LONG_HANG, CHANCE_OF_LONG_HANG = Hang(8), 0.005
METHODS = {"polls": {"getUpdates"}, "answers": {"answerCallbackQuery"}, "writes": WRITES}
AT_START = {"getMe", "setMyCommands"}
SECONDS_BETWEEN_GUSTS = 1.2


class Weather:
    def __init__(self, telegram: Emulator, seed: int, tally: Counter[str]) -> None:
        self.has_tried_everything = False
        self._telegram = telegram
        self._rng = Random(f"{seed}:weather")
        self._tally = tally

    async def blow(self) -> None:
        faults = self._telegram.faults
        faults.seed(self._rng.getrandbits(32))
        # Polls are left to the gusts: there are so many that these odds would stop all play.
        by_chance = {*METHODS["answers"], *WRITES, *AT_START}
        for fault in FAULTS:
            faults.add_random(fault, CHANCE_OF_EACH, by_chance)
        faults.add_random(LONG_HANG, CHANCE_OF_LONG_HANG, WRITES)

        gusts: list[Callable[[], None]] = [partial(self._spoil, fault) for fault in FAULTS]
        gusts += [self._redeliver, self._telegram.restart_update_ids, self._push_junk, self._refuse_answers]
        while True:
            self._rng.shuffle(gusts)
            for gust in gusts:
                calls_before = len(self._telegram.calls)
                gust()
                await asyncio.sleep(SECONDS_BETWEEN_GUSTS)
                faults.answers_too_old = False
                # Otherwise faults could queue up faster than a bot that backs off can meet them.
                while not self._has_polled(calls_before):
                    await asyncio.sleep(SECONDS_BETWEEN_GUSTS / 4)
            self.has_tried_everything = self.has_tried_everything or all(self.count_what_landed().values())

    def _has_polled(self, since: int) -> bool:
        calls = self._telegram.calls[since:]
        return any(call.method in METHODS["polls"] and call.status == 200 for call in calls)

    def _spoil(self, fault: Fault) -> None:
        for methods in METHODS.values():
            self._telegram.faults.add(fault, methods)

    def _redeliver(self) -> None:
        self._telegram.redeliver(self._rng.randint(20, 400))
        self._tally["redelivery"] += 1

    def _push_junk(self) -> None:
        chat, origin = {"id": -1, "type": "group"}, {"type": "hidden_user", "date": 1}
        for update in (
            {"message": {"message_id": 1, "date": 1, "chat": chat, "forward_origin": origin}},
            {"callback_query": {"id": "0", "message": []}},
            {"my_chat_member": None},
        ):
            self._telegram.push_raw(update)
            self._tally["unparsable update"] += 1

    def _refuse_answers(self) -> None:
        self._telegram.faults.answers_too_old = True

    def _count_refused_answers(self) -> int:
        """Only first answers: Telegram also calls the answer to a redelivered press too old."""
        errors: dict[str, str] = {}
        for call in self._telegram.calls:
            if call.method in METHODS["answers"]:
                errors.setdefault(call.params.text("callback_query_id"), call.error)
        return sum("too old" in error for error in errors.values())

    def count_what_landed(self) -> dict[str, int]:
        """Read from the emulator's log, so that a fault which reached nobody is not counted."""
        calls, fired = self._telegram.calls, self._telegram.faults.fired
        offsets = [offset for call in calls if (offset := call.params.integer("offset"))]
        lowest = offsets[:1]
        for offset in offsets:
            if offset < lowest[-1] - 1_000_000:
                lowest.append(offset)
        landed = {type(fault).__name__: fired[type(fault).__name__] for fault in FAULTS}
        for name, methods in METHODS.items():
            failed = sum(call.method in methods and call.status in (0, 429, 502) for call in calls)
            landed[f"failed {name}"] = failed
        return landed | {
            "answers too old": self._count_refused_answers(),
            "restarted update ids": len(lowest[1:]),
            "redelivery": self._tally["redelivery"],
            "unparsable update": self._tally["unparsable update"],
        }
