"""One match's panel on its way to the chat. Only the newest revision is ever sent."""

import math
from dataclasses import dataclass
from typing import Any

from bot.delivery.budget import Pace
from bot.storage.matches import Match, Shown


@dataclass(slots=True, eq=False)
class Panel:
    match_id: int
    topic: int
    shown: Shown
    # The newest committed match, held only while some of it is owed.
    match: Match[Any] | None = None
    pace: Pace = Pace.MARK
    changed_at: float = 0.0
    summoned_at: float = -math.inf
    # A hash of what the message is known to hold.
    contents: int | None = None
    # Telegram refused to edit the message.
    lost: bool = False
    arriving_step: int = -1
    arrived_at: float | None = None

    def owe(self, match: Match[Any], pace: Pace, now: float) -> None:
        self.pace = min(self.pace, pace) if self.is_behind else pace
        self.match, self.changed_at = match, now

    @property
    def is_behind(self) -> bool:
        return self.match is not None and self.match.revision > self.shown.revision

    @property
    def is_summoned(self) -> bool:
        return self.match is not None and self.match.summoned > self.shown.sent_revision

    def has_message_in(self, chat_id: int) -> bool:
        return self.shown.chat_id == chat_id and bool(self.shown.message_id) and not self.lost

    def must_move(self, chat_id: int) -> bool:
        assert self.match is not None
        return not self.has_message_in(chat_id) or self.match.moved > self.shown.sent_revision

    def expect(self, step: int) -> None:
        if step not in (self.shown.step, self.arriving_step):
            self.arriving_step, self.arrived_at = step, None

    def arrived(self, now: float) -> None:
        if self.arrived_at is None:
            self.arrived_at = now

    def age_of(self, step: int, now: float) -> float:
        """How long the step has been on screen; endless if it got there before this process began."""
        if step != self.arriving_step:
            return math.inf
        # A press can outrun the reply to our call, and is itself proof that the call went through.
        self.arrived(now)
        return now - (self.arrived_at or 0.0)
