"""Whom the story waits for, and for what."""

from bot.games.story import roles, rolls
from bot.games.story.state import HEROES, Menu, Phase, Story
from bot.views.markup import quoted
from bot.views.story.cast import Cast, life_dice

_IN_MENU = {
    Menu.MORE: "выберите действие или вернитесь назад.",
    Menu.REPLACE: "выберите, что заменить, или вернитесь назад.",
    Menu.PLAY_GOAL: "покажете цель всем или сыграете её втайне? Открыть можно и позже.",
    Menu.SET_ASIDE: "какую цель отложить?",
    Menu.JOIN: "какую из своих целей добавите в эту сцену?",
    Menu.PREPARE: "решите, кому и как достанется элемент.",
    Menu.PRICE: "кто платит и сколько кубиков жизни?",
    Menu.TAKE_AWAY: "какой элемент потерян?",
    Menu.ELEMENT: "какой элемент поможет?",
    Menu.REMOVE: "выберите, кого убрать, или вернитесь назад.",
}
_IN_PHASE = {
    Phase.HEROES: "кто ваши герои и как они встретились? Потом жмите «В\N{NO-BREAK SPACE}путь».",
    Phase.FAILURE: "решите, чем это кончилось: не вышло совсем или вышло, но дорогой ценой?",
    Phase.TWIST: "выберите, что пошло не так, и расскажите, как это выглядит.",
    Phase.JUDGING: "цель достигнута?",
    Phase.REFILL: "тяните новую цель или возьмите отложенную.",
    Phase.EPILOGUE: "ответьте за своих героев. Потом завершите историю.",
}


def who(cast: Cast) -> str:
    story = cast.story
    if not story.one_phone:
        both_must = story.phase in (Phase.HEROES, Phase.EPILOGUE)
        return cast.players(roles.awaited(story), " и " if both_must else " или ") or "Любой желающий"
    if story.menu in roles.NARRATORS_MENUS or story.phase in (Phase.FAILURE, Phase.TWIST, Phase.JUDGING):
        return "За ведущего"
    if story.phase is Phase.EPILOGUE or not roles.standing(story):
        return " и ".join(map(cast.hero, HEROES))
    return cast.hero(_hero_on_one_phone(story))


def _hero_on_one_phone(story: Story) -> int:
    scene = story.scene
    if story.menu is Menu.JOIN:
        return roles.outside_scene(story)
    if scene and story.phase is Phase.REFILL:
        return scene.stakes[scene.judged].hero
    acting = scene and story.menu is not Menu.REPLACE and (scene.price or scene.pool)
    return acting.hero if acting else story.spotlight


def _needs_a_player(story: Story) -> str:
    """What to do, if the move is that of a hero whom nobody plays."""
    if not roles.participants(story) or not (story.scene or roles.players(story, *HEROES)):
        return "героям нужны игроки — жмите «Взять героя»."
    acting = story.scene and (story.scene.price or story.scene.pool)
    if acting and story.heroes[acting.hero].vacant:
        way_out = "Отказаться" if story.phase is Phase.PRICE else "Не бросать"
        return f"у героя нет игрока. Дождитесь нового или жмите «{way_out}»."
    return ""


def _task(story: Story) -> str:
    if story.menu:
        return _IN_MENU[story.menu]
    if task := _needs_a_player(story):
        return task
    if story.phase is Phase.BETWEEN:
        look = "" if story.one_phone else "загляните в «Мои цели» и "
        return f"{look}выберите цель для {'последней сцены' if story.finale else 'сцены'}."
    if story.phase is Phase.SCENE:
        return _in_scene(story)
    if story.phase is Phase.POOL and rolls.add_up(story).total:
        return "бросайте или добавьте кубиков — и расскажите, откуда берутся силы."
    if story.phase is Phase.POOL:
        return "бросать нечего. Вложите кубики жизни или примите провал."
    if story.phase is Phase.PRICE and (price := story.current.price):
        return f"отдадите {life_dice(price.dice)}?"
    return _IN_PHASE[story.phase]


def _in_scene(story: Story) -> str:
    if not roles.standing(story):
        return "оба героя без сил. Расскажите, чем всё кончилось, и жмите «Конец сцены»."
    if (prize := story.current.prize) and not story.heroes[prize.hero].vacant:
        return f"расскажите, как герой добывает элемент {quoted(prize.name)}, и выберите подход."
    return "что делает герой? Если рискует — выберите подход."


def line(cast: Cast) -> str:
    story = cast.story
    text = f"👉 <b>{who(cast)}</b>: {_task(story)}"
    is_choosing = story.phase is Phase.SCENE and roles.standing(story) and not story.menu
    if is_choosing and not story.one_phone and roles.narrators(story):
        text += f"\n<i>Сцену ведёт {cast.players(roles.narrators(story), ' или ')}.</i>"
    return text
