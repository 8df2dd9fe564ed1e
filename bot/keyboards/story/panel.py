from bot.keyboards.callback import Keyboard
from bot.keyboards.story.layout import Layout
from bot.keyboards.story.menus import MENUS
from bot.keyboards.story.phases import PHASES
from bot.keyboards.story.verbs import Verb


def keyboard(at: Layout) -> Keyboard:
    menu = at.story.menu
    rows = [*MENUS[menu](at), [at.button("Назад", Verb.CLOSE_MENU)]] if menu else PHASES[at.story.phase](at)
    return [row for row in rows if row]
