"""What the bot says outside any game."""

from bot.catalog import ByGame, Game
from bot.keyboards import chat as keyboards
from bot.storage.outbox import MAX_PENDING
from bot.views.markup import command, lines, paragraphs
from bot.views.screen import Screen, Toast

TITLES = ByGame[str]("title")
OPENING_COMMANDS = ByGame[str]("command")
_IN_THE_MENU = ByGame[str]("in_the_menu")
_BLURBS = ByGame[str]("blurb")
_SHARED_COMMANDS = {
    "pravila": "Правила игры, которая сейчас идёт",
    "itogi": "Итоги последней игры картинкой",
    "stop": "Закончить игру",
    "poryadok": "Кто ведёт игру (для администраторов)",
    "zabyt": "Стереть всё, что бот помнит о чате",
    "privacy": "Что бот хранит и как это стереть",
    "help": "Что умеет бот",
}

UNKNOWN_BUTTON = Toast("Эта кнопка больше не работает. Начните новую игру из меню команд.")
BROKEN = Toast("Что-то пошло не так, и нажатие не сработало. Игра цела — попробуйте ещё раз.")
TOO_MANY_PENDING = Toast(
    f"У этой игры уже ждут отправки {MAX_PENDING} сообщений, это предел. Подождите минуту.", alert=True
)
ALREADY_ASKED = Toast("Вопрос уже в чате — ответьте на него.")
ASKED = Toast("Ответьте на вопрос внизу чата.")
PANEL_BELOW = Toast("Игра — внизу чата.")
RULES_BELOW = Toast("Правила — внизу чата.")
STOPPED = Toast("Игра закончена.")
JUST_CHANGED = Toast("Экран только что сменился. Посмотрите и нажмите ещё раз.")
GOES_ON = Toast("Эта игра уже продолжается.")
ANSWER_AGAIN = "Пришлите ответом на это сообщение."
NOT_YOUR_QUESTION = Screen("Этот вопрос задан не вам, так что за ответ не считаю.")
NOT_NOW = "Сейчас так нельзя."
NOT_YOURS_TO_STOP = "Закончить игру могут только её участники или администратор чата."
ADMINS_UNKNOWN = "Не получилось узнать у Telegram, кто здесь администратор. Попробуйте ещё раз через минуту."


def menu() -> dict[str, str]:
    return {OPENING_COMMANDS[game]: _IN_THE_MENU[game] for game in Game} | _SHARED_COMMANDS


def __getattr__(name: str) -> dict[str, str]:
    # The games' descriptors import this module, so they cannot be read while it loads.
    if name == "MENU":
        return menu()
    raise AttributeError(name)


def stale(game: Game, address: str | None, *, live: bool) -> Toast:
    opening = command(OPENING_COMMANDS[game], address)
    if live:
        return Toast(f"Эта кнопка с прошлого экрана, игра уже ушла дальше. Показать её: {opening}")
    return Toast(f"Эта игра уже закончилась. Новая — {opening}")


def welcome(topic: int, username: str, *, private: bool) -> Screen:
    address = None if private else username
    text = paragraphs(
        "Привет! Я веду игры для компании.",
        *(lines(_BLURBS[game], command(OPENING_COMMANDS[game], address)) for game in Game),
        lines(
            f"{command('pravila', address)} — правила",
            f"{command('itogi', address)} — итоги последней игры",
            f"{command('stop', address)} — закончить игру",
            f"{command('zabyt', address)} — стереть всё",
        ),
        "Здесь можно играть с одного телефона, передавая его по кругу. А в группе — каждый со своего."
        if private
        else "",
    )
    return Screen(text, keyboards.welcome(topic, add_to_group_as=username if private else None))


def game_named(typed: str) -> Game | None:
    for game in Game:
        if typed.lower().strip('/«»"') in (OPENING_COMMANDS[game], TITLES[game].lower().strip("«»")):
            return game
    return None


def with_other_rules(rules: Screen, shown: Game, topic: int) -> Screen:
    return rules._replace(keyboard=[*rules.keyboard, *keyboards.other_rules(shown, topic)])


def nothing_to_stop(named: Game | None, address: str | None) -> Screen:
    what = f"Игра {TITLES[named]} сейчас не идёт" if named else "Сейчас ничего не идёт"
    return Screen(f"{what}. Начать: {command(OPENING_COMMANDS[named or next(iter(Game))], address)}")


def which_to_stop(games: dict[int, Game], address: str | None) -> Screen:
    typed = " или ".join(f"{command('stop', address)} {OPENING_COMMANDS[game]}" for game in games.values())
    titles = {match_id: TITLES[game] for match_id, game in games.items()}
    return Screen(
        f"Идут две игры. Какую закончить?\n\nМожно и текстом: {typed}", keyboards.which_to_stop(titles)
    )


def stopped_in_lobby(game: Game, address: str | None) -> Screen:
    return Screen(
        f"Хорошо, {TITLES[game]} отменяется. Собраться снова: {command(OPENING_COMMANDS[game], address)}"
    )


def idle_game(game: Game, match_id: int, *, has_begun: bool) -> Screen:
    fate = (
        "Новая партия закончит её, и я покажу итоги." if has_begun else "Новая партия соберёт игроков заново."
    )
    return Screen(
        f"Прошлая игра {TITLES[game]} ещё открыта. Продолжим? {fate}", keyboards.idle_game(match_id)
    )


def dropped(game: Game) -> Screen:
    return Screen(f"<i>Игра {TITLES[game]} закрыта без итогов.</i>")


def cannot_show(game: Game) -> Screen:
    return Screen(
        "Telegram не принимает поле этой игры. "
        f"Показать его ещё раз: /{OPENING_COMMANDS[game]}. Закончить игру: /stop"
    )
