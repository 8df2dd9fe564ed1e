"""What is kept of a story: what each scene cost, and the lines that its people wrote."""

from dataclasses import replace

from bot.games.names import Person
from bot.games.refusal import Refused
from bot.games.story import roles
from bot.games.story.notes import Line, Page
from bot.games.story.reasons import Reason
from bot.games.story.state import HEROES, Attempt, Story


def cost(story: Story, *scenes: int) -> list[int]:
    """Each hero's life dice, burned or paid."""
    return [
        sum(roll.burned[hero] for roll in story.costly_rolls if roll.scene in scenes)
        + sum(paid.dice for paid in story.prices if paid.hero == hero and paid.scene in scenes)
        for hero in HEROES
    ]


def unrecorded(story: Story) -> tuple[range, list[Attempt]]:
    """The scenes played by a version that kept no chapters, and the goals that it kept of them."""
    recorded = {(each.hero, each.goal.id) for chapter in story.chapters for each in chapter.outcomes}
    first = story.chapters[0].number if story.chapters else story.scenes + (story.scene is None)
    return range(1, first), [each for each in story.attempts if (each.hero, each.goal.id) not in recorded]


def lines_on(story: Story, page: Page) -> list[Line]:
    return [line for line in story.lines if line.page == page]


def answer_of(story: Story, hero: int) -> str:
    return next((line.text for line in lines_on(story, Page(hero=hero))), "")


def line_by(story: Story, user_id: int, page: Page) -> Line | None:
    return next((line for line in lines_on(story, page) if line.author == user_id), None)


def require_writer(story: Story, person: Person, page: Page) -> None:
    roles.require_participant(story, person)
    if page.scene:
        if all(chapter.number != page.scene for chapter in story.chapters):
            raise Refused(Reason.WRONG_SCREEN)
    elif page.hero >= len(story.questions):
        raise Refused(Reason.WRONG_SCREEN)
    elif story.heroes[page.hero].player.id != person.id:
        raise Refused(Reason.NOT_YOUR_QUESTION)
    elif any(line.author != person.id for line in lines_on(story, page)):
        raise Refused(Reason.ALREADY_ANSWERED)


def write(story: Story, person: Person, page: Page, text: str) -> Story:
    """One line a person a page; a second takes the first one's place. The step stays, so play goes on."""
    require_writer(story, person, page)
    played = [number for number, hero in enumerate(story.heroes) if hero.player.id == person.id]
    line, old = (
        Line(page, person.id, text, played[0] if len(played) == 1 else None),
        line_by(story, person.id, page),
    )
    lines = tuple(line if each is old else each for each in story.lines) if old else (*story.lines, line)
    return replace(story, lines=lines)


def erase(story: Story, person: Person, page: Page) -> Story:
    """An author may, even after leaving the story."""
    if (old := line_by(story, person.id, page)) is None:
        raise Refused(Reason.NO_LINE)
    return replace(story, lines=tuple(each for each in story.lines if each is not old))
