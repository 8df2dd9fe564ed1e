"""Nobody has to play a card that hurts, or wait for a narrator who has gone."""

from dataclasses import replace
from enum import StrEnum

from bot.games.names import Person
from bot.games.refusal import Refused
from bot.games.story import roles
from bot.games.story.cards import Pile
from bot.games.story.dealer import Dealer, set_unwanted
from bot.games.story.reasons import Reason
from bot.games.story.state import HEROES, Dealt, Happened, Menu, News, Phase, Stake, Story


class Replaceable(StrEnum):
    PLACE = "place"
    OBSTACLE = "obstacle"
    TWIST = "twist"
    SEIZURE = "seizure"
    QUESTIONS = "questions"


def replaceable(story: Story) -> list[Replaceable]:
    scene = story.scene
    if scene is None:
        return [Replaceable.QUESTIONS] if story.questions else []
    on_the_table = {
        Replaceable.PLACE: scene.place,
        Replaceable.OBSTACLE: scene.obstacle,
        Replaceable.TWIST: scene.twist or scene.twist_choices,
        Replaceable.SEIZURE: scene.last_seizure,
    }
    return [what for what, card in on_the_table.items() if card]


def can_replace_goals(story: Story) -> bool:
    """Not while they are being judged, nor once no scene is left."""
    return story.phase not in (Phase.JUDGING, Phase.REFILL, Phase.EPILOGUE)


def _instead_of(story: Story, pile: Pile, old: Dealt, dealer: Dealer) -> tuple[Story, Dealt]:
    story = set_unwanted(story, pile, old.id)
    if pile is Pile.COMPLICATIONS:
        return dealer.complication(story)
    return dealer.card(story, pile, [each.id for each in (old, *story.questions)])


def replace_card(story: Story, person: Person, what: Replaceable, dealer: Dealer) -> Story:
    roles.require_participant(story, person)
    if story.menu is not Menu.REPLACE or what not in replaceable(story):
        raise Refused(Reason.WRONG_SCREEN)
    return _with_another(story, what, dealer).next_screen(None, News(Happened.REPLACED))


def _with_another(story: Story, what: Replaceable, dealer: Dealer) -> Story:
    if what is Replaceable.QUESTIONS:
        for old in story.questions:
            story, card = _instead_of(story, Pile.EPILOGUE, old, dealer)
            story = replace(story, questions=(*story.questions[1:], card))
        return story
    scene = story.current
    if what is Replaceable.TWIST and scene.twist_choices:
        for old in scene.twist_choices:
            story, card = _instead_of(story, Pile.COMPLICATIONS, old, dealer)
            story = story.with_scene(twist_choices=(*story.current.twist_choices[1:], card))
        return story
    if what is Replaceable.SEIZURE:
        roll = scene.last_seizure
        assert roll is not None and roll.seizure is not None
        story, card = _instead_of(
            story, Pile.COLLAPSES if roll.collapse else Pile.SEIZURES, roll.seizure, dealer
        )
        return story.with_scene(last_seizure=replace(roll, seizure=card))
    pile = Pile.PLACES if what is Replaceable.PLACE else Pile.COMPLICATIONS
    story, card = _instead_of(story, pile, getattr(scene, what), dealer)
    return story.with_scene(**{what.value: card})


def replace_goal(story: Story, person: Person, slot: int, dealer: Dealer) -> Story:
    stake = Stake(roles.hero_of(story, person), slot)
    if story.menu is not Menu.REPLACE or not can_replace_goals(story):
        raise Refused(Reason.WRONG_SCREEN)
    old = story.goal(stake)
    story, goal = dealer.goal(set_unwanted(story, Pile.GOALS, old.id))
    attempts = tuple(each for each in story.attempts if each.met or each.goal.id != old.id)
    return replace(story, attempts=attempts).with_goal(stake, goal).next_screen(None, News(Happened.REPLACED))


def dismiss_narrator(story: Story, person: Person) -> Story:
    """It takes both heroes, or the narrator alone."""
    roles.require_participant(story, person)
    if story.narrator is None or story.menu is not Menu.MORE:
        raise Refused(Reason.WRONG_SCREEN)
    if person.id != story.narrator.id:
        votes = story.against_narrator | {roles.hero_of(story, person)}
        if len(votes) < len(roles.players(story, *HEROES)):
            return replace(story, against_narrator=votes)
    story = replace(story, narrator=None, against_narrator=frozenset())
    return story.next_screen(None, News(Happened.NARRATOR_LEFT))
