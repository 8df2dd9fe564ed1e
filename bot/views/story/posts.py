"""What stays in the chat as messages of its own: scenes, rolls, goals met, the recap."""

from bot.games.names import Person
from bot.games.story import goals, roles, rolls
from bot.games.story.state import HEROES, LONGEST_ELEMENT, LONGEST_HERO_NAME, Attempt, Roll
from bot.keyboards.story.layout import APPROACHES
from bot.views.markup import command, lines, paged, paragraphs, plain, quoted
from bot.views.russian import plural
from bot.views.screen import MESSAGE_LIMIT, Screen
from bot.views.story.cast import Cast, goal_text, life_dice

NAME_QUESTION = "как зовут героя? Пришлите имя ответом на это сообщение."
ELEMENT_QUESTION = "что за элемент? Пришлите название ответом на это сообщение."
BAD_NAME = Screen(f"Имя героя — это текст до {LONGEST_HERO_NAME} знаков.")
BAD_ELEMENT = Screen(f"Название элемента — это текст до {LONGEST_ELEMENT} знаков.")

_OUT_OF_ROLE = (
    "А теперь выйдите из роли: назовите друг друга настоящими именами "
    "и скажите, какой момент заберёте с собой."
)


def scene_heading(cast: Cast) -> str:
    story, scene = cast.story, cast.story.current
    title = "Финальная сцена" if story.finale else f"Сцена {story.scenes}"
    return lines(
        f"<b>{title}</b> · {plain(scene.place.text)}",
        *(f"🎯 {cast.hero(hero)}: {goal_text(goal)}" for hero, goal in goals.at_stake(story)),
        f"🚧 {plain(scene.obstacle.text)}" if scene.obstacle else "",
    )


def scene_opening(cast: Cast) -> Screen:
    return Screen(f"🎬 {scene_heading(cast)}")


def _faces(faces: tuple[int, ...]) -> str:
    return " ".join(f"<b>[{face}]</b>" if face in (1, 5, 6) else f"[{face}]" for face in faces)


def roll_result(cast: Cast, roll: Roll) -> Screen:
    element = f" + {plain(roll.element)}" if roll.element else ""
    dice = lines(
        f"<b>{cast.hero(roll.hero)}</b> · {APPROACHES[roll.approach]}{element}",
        f"🎲 {_faces(roll.free)}" if roll.free else "",
        *(f"❤️ {_faces(faces)} — {cast.hero(hero)}" for hero, faces in enumerate(roll.life) if faces),
    )
    if roll.success:
        outcome = lines(
            "✅ <b>Успех!</b>",
            *(
                f"🔥 {cast.hero(hero)} теряет {life_dice(count)}."
                for hero, count in enumerate(roll.burned)
                if count
            ),
            f"🎒 Новый элемент: {quoted(roll.prize)}." if roll.prize else "",
        )
    else:
        why = "ни пятёрки, ни шестёрки" if roll.faces else "бросать было нечего"
        outcome = lines(f"❌ <b>Провал</b>: {why}.", "Кубики жизни целы." if any(roll.life) else "")
    return Screen(paragraphs(dice, outcome, _seizure(cast, roll)))


def _seizure(cast: Cast, roll: Roll) -> str:
    if roll.seizure is None:
        return ""
    hero, friend, text = cast.hero(roll.hero), 1 - roll.hero, f"<i>{plain(roll.seizure.text)}</i>"
    if not roll.collapse:
        return lines("⚡ <b>Единица — приступ.</b>", text, f"До конца сцены {hero} бросает на кубик меньше.")
    players = [] if cast.story.one_phone else roles.players(cast.story, friend)
    player = f" ({cast.mentions(players)})" if players else ""
    return lines(
        "💤 <b>Вторая единица за сцену.</b>",
        text,
        f"{hero} без сил до конца сцены.",
        "Помочь некому: сцену пора закончить."
        if roll.friend_is_down
        else f"{cast.hero(friend)}{player}, что вы делаете?",
    )


def call_for_help(cast: Cast) -> Screen:
    hero = rolls.pool_of(cast.story).hero
    return Screen(
        f"{cast.hero(hero)} зовёт на помощь! {cast.mentions(roles.players(cast.story, 1 - hero))}, "
        "расскажите, чем помогает ваш герой, и жмите «+ кубик жизни»."
    )


def your_move(cast: Cast, people: list[Person]) -> Screen:
    return Screen(f"{cast.mentions(people)}, история ждёт вашего хода.")


def goal_met(cast: Cast, attempt: Attempt) -> Screen:
    return Screen(f"🏁 <b>{cast.hero(attempt.hero)} успевает!</b>\nИсполнено: {goal_text(attempt.goal)}.")


def epilogue(cast: Cast) -> str:
    questions = [f"<i>{plain(card.text)}</i>" for card in cast.story.questions]
    return paragraphs("🌅 <b>Эпилог</b>", *(lines(cast.title(hero), questions[hero]) for hero in HEROES))


def recap(cast: Cast, address: str | None) -> list[Screen]:
    story = cast.story
    scenes = plural(story.scenes, "сцена", "сцены", "сцен")
    rows = [
        "📖 <b>Успеть: как это было</b>",
        f"{scenes}, {plural(story.rolls, 'бросок', 'броска', 'бросков')}",
    ]
    for hero in HEROES:
        rows += ["", f"{cast.title(hero)} — в запасе {life_dice(story.heroes[hero].life)}"]
        rows += [
            f"{'✅' if each.met else '⏳'} {goal_text(each.goal)}"
            for each in story.attempts
            if each.hero == hero
        ]
        rows += [f"🌅 {plain(card.text)}" for card in story.questions[hero : hero + 1]]
    if story.costly_rolls:
        rows += ["", "<b>Броски, которые стоили жизни</b>"]
    for roll in story.costly_rolls:
        cost = ", ".join(f"{cast.hero(hero)} −{count}" for hero, count in enumerate(roll.burned) if count)
        rows.append(f"Сцена {roll.scene}, {APPROACHES[roll.approach]}: {cost}")
    rows += ["", f"<i>{_OUT_OF_ROLE}</i>", "", f"Новая история: {command('istoriya', address)}"]
    return [Screen("\n".join(page)) for page in paged(rows, MESSAGE_LIMIT)]
