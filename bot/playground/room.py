"""The people in the playground, their chats, and what they can do there."""

from .emulator import Chat, Emulator, Message, Press, User, utf16_length

FIRST_PEOPLE = ("Аня", "Дима", "Катя")
MORE_PEOPLE = ("Лёша", "Маша", "Олег", "Вера", "Саша", "Нина", "Гоша", "Юля", "Тимур")
MAX_NAME = 64
MAX_MESSAGE = 4096


class Refused(Exception):
    """Its text is shown on the page."""


class Room:
    def __init__(self, telegram: Emulator) -> None:
        self.telegram = telegram
        people = [telegram.add_user(name) for name in FIRST_PEOPLE]
        self.group = telegram.add_group("Вечер пятницы", members=people, admins=people[:1])
        self.group.add_bot(by=people[0])

    @property
    def people(self) -> list[User]:
        return self.group.members

    @property
    def chats(self) -> list[Chat]:
        return [self.group, *map(self.telegram.private_chat, self.people)]

    @property
    def is_full(self) -> bool:
        return len(self.people) == len(FIRST_PEOPLE) + len(MORE_PEOPLE)

    def add_person(self) -> User:
        if self.is_full:
            raise Refused("Больше телефонов в песочнице нет.")
        person = self.telegram.add_user(MORE_PEOPLE[len(self.people) - len(FIRST_PEOPLE)])
        self.group.add_member(person)
        return person

    def rename(self, person_id: int, name: str) -> None:
        if not 1 <= len(name.strip()) <= MAX_NAME:
            raise Refused(f"В имени должно быть от 1 до {MAX_NAME} знаков.")
        self.person(person_id).first_name = name.strip()

    def say(self, person_id: int, chat_id: int, text: str, reply_to: int | None) -> None:
        if not 1 <= utf16_length(text.strip()) <= MAX_MESSAGE:
            raise Refused(f"В сообщении должно быть от 1 до {MAX_MESSAGE} знаков.")
        chat = self.chat(chat_id)
        chat.say(self.person(person_id), text, reply_to=chat.find(reply_to) if reply_to else None)

    def press(self, person_id: int, chat_id: int, message_id: int, data: str) -> Press:
        message = self.message(chat_id, message_id)
        return self.chat(chat_id).press_data(self.person(person_id), message, data)

    def person(self, person_id: int) -> User:
        for person in self.people:
            if person.id == person_id:
                return person
        raise Refused("Такого человека здесь нет.")

    def chat(self, chat_id: int) -> Chat:
        for chat in self.chats:
            if chat.id == chat_id:
                return chat
        raise Refused("Такого чата здесь нет.")

    def message(self, chat_id: int, message_id: int) -> Message:
        message = self.chat(chat_id).find(message_id)
        if not message:
            raise Refused("Это сообщение уже удалено.")
        return message
