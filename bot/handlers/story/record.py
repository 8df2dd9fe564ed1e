"""Saves a move, and leaves in the chat whatever it made happen."""

from bot.delivery.budget import Pace
from bot.games.names import Person
from bot.games.story import roles
from bot.games.story.state import Story
from bot.matches import Turn
from bot.storage.matches import Match
from bot.views.screen import Screen
from bot.views.story import posts
from bot.views.story.cast import Cast


async def advance(
    turn: Turn, match: Match[Story], story: Story, mover: Person | None, *, move: bool = False
) -> None:
    """`mover` is None for a move that nobody is to be named for."""
    before, table = match.state, match.table
    if story == before:
        return
    away: list[Person] = []
    if mover:
        story, away = roles.note_move(before, story, mover, turn.now)
    cast = Cast(story)

    # A scene's opening and a seizure are rewritten in place when a card of theirs is replaced or revealed.
    posted_before = _rewritable(match.id, Cast(before))
    for tag, screen in _rewritable(match.id, cast).items():
        if tag not in posted_before:
            await turn.post(table, screen, tag=tag, silent=True, game=match.game)
            move = True
        elif screen != posted_before[tag]:
            await turn.rewrite(table, tag, screen, game=match.game)

    news = _announcements(before, cast, turn.address(table))
    for screen in [*news, *([posts.your_move(cast, away)] if away else [])]:
        await turn.post(table, screen, game=match.game)
        move = True
    await turn.save(match, story, pace=Pace.AT_ONCE if move else Pace.PROMPT, move=move)
    if (story.phase, story.menu) != (before.phase, before.menu):
        await turn.withdraw_prompts(match)


def _rewritable(match_id: int, cast: Cast) -> dict[str, Screen]:
    story, scene = cast.story, cast.story.scene
    if scene is None:
        return {}
    found = {f"scene:{match_id}:{story.scenes}": posts.scene_opening(cast)}
    if roll := scene.last_seizure:
        found[f"roll:{match_id}:{roll.number}"] = posts.roll_result(cast, roll)
    return found


def _announcements(before: Story, cast: Cast, address: str | None) -> list[Screen]:
    story, scene = cast.story, cast.story.scene
    if story.over:
        return posts.recap(cast, address)
    if story.rolls > before.rolls and scene and scene.last_roll and not scene.last_roll.seizure:
        return [posts.roll_result(cast, scene.last_roll)]
    if _goals_met(story) > _goals_met(before):
        return [posts.goal_met(cast, story.attempts[-1])]
    if _has_called_friend(story) and not _has_called_friend(before):
        return [posts.call_for_help(cast)]
    return []


def _goals_met(story: Story) -> int:
    return sum(attempt.met for attempt in story.attempts)


def _has_called_friend(story: Story) -> bool:
    return bool(story.scene and story.scene.pool and story.scene.pool.friend_called)
