"""What a chat is told when something stored for it turns out to be unreadable."""

from bot.storage.damage import Spot
from bot.views.screen import Screen

_SETTINGS = "Сбились сохранённые уровень и темы. Проверьте их перед следующей партией."
_WHAT_WAS_LOST = {
    Spot.MATCH: "Запись одной из игр повреждена, и открыть её не получится. "
    "Если эта игра ещё шла, начните новую из меню команд.",
    Spot.POST: "Одно моё сообщение пропало, не дойдя до чата. Игру можно продолжать.",
    Spot.LOOK_UP: "Потерялась команда или нажатие кнопки. Если ответа не было, повторите.",
    Spot.PHRASE: "Пропала одна из своих фраз этого чата. Остальные на месте.",
    Spot.DRAFT: "Пропал черновик с фразами. Нажмите в игре «Своя фраза» и напишите их заново.",
    Spot.SEEN_CARDS: "Я забыл, какие карты здесь уже выпадали, так что некоторые могут повториться.",
    Spot.TOPICS: _SETTINGS,
    Spot.LEVEL: _SETTINGS,
}


def apology(spot: Spot) -> Screen:
    return Screen(f"Простите, у меня сбой памяти. {_WHAT_WAS_LOST[spot]}")
