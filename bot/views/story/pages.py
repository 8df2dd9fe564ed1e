"""The messages that take people's lines: a scene's closing, and each question of the epilogue."""

from bot.games.story import chronicle
from bot.games.story.notes import LONGEST_LINE, Line, Page
from bot.games.story.state import Attempt, Chapter, Story
from bot.views.markup import lines, paragraphs, plain
from bot.views.screen import Screen
from bot.views.story.cast import Cast, goal_text

_ERASE = "стереть"
WRITTEN = Screen(f"✍️ Записано. Чтобы исправить, ответьте сюда заново; чтобы убрать — словом «{_ERASE}».")
ERASED = Screen("Строка стёрта.")
BAD_LINE = Screen(f"Строка — это текст до {LONGEST_LINE} знаков. Пришлите такой в ответ на это сообщение.")
_WHAT_IS_KEPT = "Я сохраню её для итогов, а других разговоров не храню."


def asks_to_erase(line: str) -> bool:
    return line.strip("«»\"'“”„.! ").casefold() in (_ERASE, "удалить", "убрать", "-", "–", "—")


def invitation(story: Story, page: Page) -> str:
    """It is stored with the prompt, so it holds no name."""
    if page.scene:
        question = f"чем кончилась сцена {page.scene}?"
    else:
        question = f"ответьте за героя: {plain(story.questions[page.hero].text)}"
    return f"{question} Пришлите в ответ одну строку, до {LONGEST_LINE} знаков. {_WHAT_IS_KEPT}"


def cost_in_words(cast: Cast, *scenes: int) -> str:
    """Plain text."""
    spent = enumerate(chronicle.cost(cast.story, *scenes))
    return ", ".join(f"{cast.hero_name(hero)} −{dice}" for hero, dice in spent if dice)


def cost_row(cast: Cast, *scenes: int) -> str:
    cost = cost_in_words(cast, *scenes)
    return cost and f"🔥 Кубики жизни: {plain(cost)}"


def line_row(cast: Cast, line: Line) -> str:
    voice = "" if line.voice is None or not line.page.scene else f"{cast.hero(line.voice)}: "
    return f"✍️ {voice}<i>{plain(line.text)}</i>"


def _outcome(cast: Cast, attempt: Attempt) -> str:
    hero, goal = cast.hero(attempt.hero), goal_text(attempt.goal)
    return f"✅ <b>{hero} успевает:</b> {goal}" if attempt.met else f"⏳ {hero} пока не успевает: {goal}"


def scene_closing(cast: Cast, chapter: Chapter) -> Screen:
    if chapter is cast.story.chapters[0]:
        invite = (
            f"Чем всё кончилось? Если хотите, пришлите одну строку в ответ на это сообщение. {_WHAT_IS_KEPT}"
        )
    else:
        invite = "Чем всё кончилось? Строку, присланную в ответ, сохраню для итогов."
    return Screen(
        paragraphs(
            lines(
                f"🏁 <b>Сцена {chapter.number} позади</b>",
                *(_outcome(cast, each) for each in chapter.outcomes),
                cost_row(cast, chapter.number),
            ),
            lines(*(line_row(cast, line) for line in chronicle.lines_on(cast.story, Page(chapter.number)))),
            f"<i>{invite}</i>",
        )
    )


def last_question(cast: Cast, hero: int) -> Screen:
    written = (line_row(cast, line) for line in chronicle.lines_on(cast.story, Page(hero=hero)))
    return Screen(lines(f"🌅 {cast.title(hero)}", plain(cast.story.questions[hero].text), *written))


def all_of(cast: Cast) -> dict[Page, Screen]:
    story = cast.story
    closings = {Page(chapter.number): scene_closing(cast, chapter) for chapter in story.chapters}
    return closings | {Page(hero=hero): last_question(cast, hero) for hero in range(len(story.questions))}
