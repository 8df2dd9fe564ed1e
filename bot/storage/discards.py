"""What each chat has seen of the «Я никогда не» decks, and how each card has fared over all chats."""

from pydantic import TypeAdapter

from bot.games.never.cards import Level, Occasion, Topic
from bot.games.never.deck import Discards
from bot.storage.chats import Chat
from bot.storage.database import Transaction

_DISCARDS = TypeAdapter(Discards)
_TOPICS = TypeAdapter(dict[Level, frozenset[Topic]])


async def load(tx: Transaction, chat: Chat, level: Level | Occasion) -> Discards:
    rows = await tx.run("SELECT cards FROM discards WHERE chat = ? AND level = ?", chat.key, level)
    return _DISCARDS.validate_json(rows[0][0]) if rows else Discards()


async def load_all(tx: Transaction, chat: Chat) -> dict[str, Discards]:
    rows = await tx.run("SELECT level, cards FROM discards WHERE chat = ?", chat.key)
    return {name: _DISCARDS.validate_json(cards) for name, cards in rows}


async def save(tx: Transaction, chat: Chat, level: Level | Occasion, discards: Discards) -> None:
    cards = _DISCARDS.dump_json(discards).decode()
    await tx.run("INSERT OR REPLACE INTO discards VALUES (?, ?, ?)", chat.key, level, cards)


async def last_level(tx: Transaction, chat: Chat) -> Level | None:
    [(level,)] = await tx.run("SELECT last_level FROM chats WHERE key = ?", chat.key)
    return Level(level) if level else None


async def set_last_level(tx: Transaction, chat: Chat, level: Level) -> None:
    await tx.run("UPDATE chats SET last_level = ? WHERE key = ?", level, chat.key)


async def usual_topics(tx: Transaction, chat: Chat) -> dict[Level, frozenset[Topic]]:
    [(topics,)] = await tx.run("SELECT topics FROM chats WHERE key = ?", chat.key)
    return _TOPICS.validate_json(topics)


async def set_usual_topics(tx: Transaction, chat: Chat, level: Level, topics: frozenset[Topic]) -> None:
    patch = _TOPICS.dump_json({level: topics}).decode()
    await tx.run("UPDATE chats SET topics = json_patch(topics, ?) WHERE key = ?", patch, chat.key)


async def tally(
    tx: Transaction, card_id: str, *, drawn: int = 0, swapped: int = 0, answers: int = 0, marks: int = 0
) -> None:
    tx.queue(
        """INSERT INTO card_tally VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT DO UPDATE SET drawn = drawn + ?2, swapped = swapped + ?3,
        answers = answers + ?4, marks = marks + ?5""",
        card_id,
        drawn,
        swapped,
        answers,
        marks,
    )
