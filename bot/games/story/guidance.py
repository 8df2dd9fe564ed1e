"""What helps a table tell a scene: questions for the heroes, and a local and a hint for whoever leads."""

from dataclasses import replace

from bot.games.story.cards import HINT_KINDS, Cue
from bot.games.story.dealer import Dealer
from bot.games.story.notes import Asked
from bot.games.story.state import Phase, Stake, Story

QUESTIONS_A_GOAL = 2


def brief(story: Story, dealer: Dealer) -> Story:
    """Brings them into line with the cards on the table, after any move that may have changed those."""
    # From the verdict on, a goal in play may have left its hand.
    if story.scene is None or story.phase in (Phase.JUDGING, Phase.REFILL):
        return story
    scene, asked = story.scene, []
    for stake in scene.stakes:
        story, questions = _questions(story, stake, dealer)
        asked.append(questions)
    hint = scene.hint
    if not hint:
        story, hint = dealer.cue(story, Cue.HINTS, HINT_KINDS[(story.scenes - 1) % len(HINT_KINDS)])
    local = dealer.guide.locals.get(scene.place.text)
    if (tuple(asked), hint, local) == (scene.asked, scene.hint, scene.local):
        return story
    return story.with_scene(asked=tuple(asked), hint=hint, local=local)


def _questions(story: Story, stake: Stake, dealer: Dealer) -> tuple[Story, Asked]:
    goal = story.goal(stake)
    old = next((each for each in story.current.asked if each.hero == stake.hero), Asked(stake.hero, ()))
    own = dealer.guide.goal_questions.get(goal.text) if goal.revealed and not old.stays_neutral else None
    if own:
        return story, old if old.about == goal.id else Asked(stake.hero, own, goal.id)
    if old.questions and not old.about:
        return story, old
    neutral: list[str] = []
    for _ in range(QUESTIONS_A_GOAL):
        story, question = dealer.cue(story, Cue.SECRET_QUESTIONS, besides=neutral)
        neutral += filter(None, [question])
    return story, replace(old, questions=tuple(neutral), about="")


def ask_otherwise(story: Story, dealer: Dealer) -> Story:
    asked = tuple(Asked(each.hero, (), stays_neutral=True) for each in story.current.asked)
    return brief(story.with_scene(asked=asked, hint=""), dealer)
