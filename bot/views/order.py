"""The wording of /poryadok."""

from bot.keyboards import chat as keyboards
from bot.storage.chats import Chat
from bot.views.markup import command, paragraphs
from bot.views.russian import plural
from bot.views.screen import Screen, Toast

# What an anonymous admin types, and whether it leaves the games to admins.
TYPED_CHOICES = {"все": False, "админы": True, "администраторы": True}
ADMINS_ONLY = "Порядок в чате настраивают только администраторы."
NOT_A_GROUP = Screen("Эта команда — для групп. Здесь игру и так ведёте вы.")
LEADERS_ONLY = "В этом чате игру ведут только администраторы."
BARRED = "Это для тех, кто играет, а вас администратор убрал до конца вечера."
PARDONED = Toast("Все, кого убирали, снова могут играть.")


def leaders(chat: Chat) -> str:
    return "только администраторы" if chat.admins_only else "все игроки"


def screen(chat: Chat, barred: int, typed_as: str | None = None) -> Screen:
    text = paragraphs(
        f"<b>Игру ведут: {leaders(chat)}</b>",
        "Кто ведёт, тот вписывает имена, меняет настройки, засчитывает, убирает игроков и заканчивает игру. "
        "«Замена» остаётся у всех.",
        "Кого уберёт администратор, тот не вернётся до конца вечера."
        + (f" Сейчас это {plural(barred, 'человек', 'человека', 'человек')}." if barred else ""),
        f"Анонимный администратор выбирает текстом: {command('poryadok', typed_as)} админы "
        f"или {command('poryadok', typed_as)} все"
        if typed_as
        else "",
    )
    return Screen(text, keyboards.order(chat.key, admins_only=chat.admins_only, has_barred=bool(barred)))
