"""The wording of /zabyt."""

from bot.keyboards import chat as keyboards
from bot.views.markup import command, paragraphs
from bot.views.screen import Screen, Toast

CONFIRMING_WORD = "точно"
ADMINS_ONLY = "Стереть память бота может только администратор чата."
DONE = "Готово: об этом чате я больше ничего не помню."
STAND_IN = Screen("<i>Ответы скрыты: бот забыл этот чат.</i>")
ERASED = Toast("Всё стёрто.")
_MAY_BE_DOUBLED = "Из-за сбоя в чате могла остаться копия итогов с ответами: удалите её вручную."
DONE_BUT_FOR_A_COPY = f"{DONE} {_MAY_BE_DOUBLED}"
ERASED_BUT_FOR_A_COPY = Toast(f"{ERASED.text} {_MAY_BE_DOUBLED}", alert=True)
KEPT = Toast("Хорошо, ничего не стираю.")
ASK_AGAIN = Toast("Этот вопрос устарел. Отправьте команду ещё раз.")


def question(chat_key: int, minute: int, typed_as: str | None) -> Screen:
    text = paragraphs(
        "<b>Стереть всё, что я помню об этом чате?</b>",
        "Пропадут партии и истории — и те, что идут сейчас, — имена, ответы, свои фразы "
        "и список выпавших карт. Вернуть их будет нельзя.",
        "В прежних итогах я скрою ответы. Победители, записи историй и картинки старше двух суток останутся "
        "в переписке: их можно удалить вручную.",
        f"Если вы анонимный администратор, отправьте {command('zabyt', typed_as)} {CONFIRMING_WORD}"
        if typed_as
        else "",
    )
    return Screen(text, keyboards.confirm_forgetting(chat_key, minute))
