"""All that one chat is owed, and which piece of it goes next. Nothing here talks to anyone."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from bot.delivery.budget import GROUP_WINDOW, Budget, Pace
from bot.delivery.panel import Panel
from bot.storage.expiry import UNDELIVERED_KEPT_FOR
from bot.storage.matches import Match
from bot.storage.outbox import Kind, Letter

REPEAT_SILENCE = 15.0
SUMMONS_GAP = 10.0
# A notice that marks have kept waiting this long takes the next free call.
NOTICE_PATIENCE = 10.0
RETRY_REFUSED_AFTER = 2.0


class Task(Enum):
    POST = auto()
    SHOW = auto()
    SUMMON = auto()
    CLEAR_OLD = auto()


class Job(NamedTuple):
    task: Task
    subject: Any
    topic: int
    # None for what Telegram does not count: a deletion, or a closed panel that was never shown.
    pace: Pace | None
    not_before: float = 0.0
    owed_since: float = 0.0


class Waiting(NamedTuple):
    letter: Letter
    due: float


class Mailbag:
    """Times here are the event loop's, which never jump."""

    def __init__(self, chat_id: int, now: float) -> None:
        self.chat_id = chat_id
        self.budget = Budget(private=chat_id > 0)
        self.panels: dict[int, Panel] = {}
        self.posts: list[Waiting] = []
        # By what they show. None while being drawn.
        self.pictures: dict[str, bytes | None] = {}
        self.failed_uploads = 0
        self.paused_until = 0.0
        self.failures = 0
        self.active_at = now
        # Topics where Telegram refuses our messages, and when to try again: never, until someone acts there.
        self._closed_until: dict[int, float] = {}
        self._recent_notices: dict[tuple[str, int], float] = {}

    def add_panel(self, match: Match[Any], pace: Pace, now: float) -> None:
        if match.id not in self.panels:
            self.panels[match.id] = Panel(match.id, match.table.topic, match.shown)
        self.panels[match.id].owe(match, pace, now)
        self.budget.note_change(now)
        self.active_at = now

    def add_post(self, letter: Letter, due: float, now: float) -> bool:
        """Returns False for a notice that was given a moment ago."""
        post = letter.post
        self.active_at = now
        if post.replaces:
            self.posts = [each for each in self.posts if each.letter.post.replaceable_as != post.tag]
        if post.kind is Kind.RETRACT:
            self._recent_notices = {key: at for key, at in self._recent_notices.items() if key[0] != post.tag}
        if self.has_just_said(letter, now):
            return False
        if not letter.id or all(each.letter.id != letter.id for each in self.posts):
            self.posts.append(Waiting(letter, due))
        return True

    def empty(self) -> None:
        """Everything goes but the budget, which Telegram still holds us to."""
        self.panels, self.posts, self.pictures, self._recent_notices = {}, [], {}, {}

    def remove_post(self, letter: Letter) -> None:
        self.posts = [each for each in self.posts if each.letter is not letter]
        self._drop_unwanted_pictures()

    def _drop_unwanted_pictures(self) -> None:
        wanted = {each.letter.post.picture for each in self.posts}
        self.pictures = {content: drawn for content, drawn in self.pictures.items() if content in wanted}

    def note_notice(self, letter: Letter, now: float) -> None:
        self._recent_notices[letter.post.tag, hash(letter.post.text)] = now

    def has_just_said(self, letter: Letter, now: float) -> bool:
        return (
            self._recent_notices.get((letter.post.tag, hash(letter.post.text)), -math.inf)
            > now - REPEAT_SILENCE
        )

    def close_topic(self, topic: int) -> None:
        self._closed_until[topic] = math.inf

    def reopen(self, topic: int | None, now: float) -> bool:
        closed = [each for each, at in self._closed_until.items() if topic in (None, each) and at == math.inf]
        for each in closed:
            self._closed_until[each] = min(now, self.active_at) + RETRY_REFUSED_AFTER
        return bool(closed)

    def next_job(self, now: float) -> tuple[Job | None, float]:
        """The job to do now; or else when to ask again."""
        soonest = math.inf
        for job in self._jobs(now):
            ready_at = max(
                job.not_before,
                self.paused_until,
                self._closed_until.get(job.topic, 0.0),
                0.0 if job.pace is None else self.budget.ready_at(job.pace, job.owed_since),
            )
            if ready_at <= now:
                return job, now
            soonest = min(soonest, ready_at)
        return None, soonest

    def _jobs(self, now: float) -> Iterator[Job]:
        """In order of precedence: posts, cards, other screens, marks, and help last."""
        notices, held_topics = [], set()
        for letter, due in self.posts:
            post = letter.post
            if post.picture and self.pictures.get(post.picture) is None:
                continue
            if post.is_notice:
                pace = Pace.MARK if post.kind is Kind.EDIT else Pace.NOTICE
                notices.append(Job(Task.POST, letter, post.topic, pace, due))
            elif post.topic not in held_topics:
                held_topics.add(post.topic)
                is_free = post.kind in (Kind.DELETE, Kind.RETRACT)
                yield Job(Task.POST, letter, post.topic, None if is_free else Pace.AT_ONCE)

        screens, unhurried = [], []
        for panel in self.panels.values():
            if panel.shown.old_message_id:
                yield Job(Task.CLEAR_OLD, panel, panel.topic, None)
            if panel.match is None or panel.topic in held_topics:
                continue
            if panel.is_summoned and panel.match.live:
                unhurried.append(
                    Job(Task.SUMMON, panel, panel.topic, Pace.NOTICE, panel.summoned_at + SUMMONS_GAP)
                )
            if panel.match.live and panel.is_behind and self._is_news(panel):
                if panel.pace is Pace.AT_ONCE:
                    yield Job(Task.SHOW, panel, panel.topic, Pace.AT_ONCE)
                else:
                    screens.append(
                        Job(Task.SHOW, panel, panel.topic, Pace.SCREEN, self._turn_for_screen(panel))
                    )
            elif not panel.match.live and not panel.has_message_in(self.chat_id):
                yield Job(Task.SHOW, panel, panel.topic, None)
            elif panel.is_behind:
                unhurried.append(Job(Task.SHOW, panel, panel.topic, panel.pace, owed_since=panel.owed_since))

        yield from screens
        yield from (job for job in notices if job.not_before < now - NOTICE_PATIENCE)
        yield from unhurried
        yield from notices

    def _turn_for_screen(self, panel: Panel) -> float:
        is_shared = any(other.live and other is not panel for other in self.panels.values())
        return self.budget.next_shared_screen() if is_shared else 0.0

    def _is_news(self, panel: Panel) -> bool:
        assert panel.match is not None
        return panel.match.state.step != panel.shown.step or panel.must_move(self.chat_id)

    def tidy(self, now: float) -> bool:
        """Forgets what no longer matters. Returns whether the whole bag can go."""
        self.posts = [each for each in self.posts if each.due > now - UNDELIVERED_KEPT_FOR]
        self._drop_unwanted_pictures()
        self.panels = {
            match_id: panel
            for match_id, panel in self.panels.items()
            if now - panel.changed_at
            < (UNDELIVERED_KEPT_FOR if panel.match or panel.shown.old_message_id else GROUP_WINDOW)
        }
        self._recent_notices = {
            key: at for key, at in self._recent_notices.items() if at > now - REPEAT_SILENCE
        }
        owed_topics = {each.letter.post.topic for each in self.posts} | {
            panel.topic for panel in self.panels.values()
        }
        self._closed_until = {topic: at for topic, at in self._closed_until.items() if topic in owed_topics}
        return not owed_topics and now > max(self.active_at + GROUP_WINDOW + 1, self.paused_until)
