"""Reads the card files, a card a line as `id | text | tags`, and refuses a deck with a mistake."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.errors import OperatorError
from bot.games.never.cards import LONGEST_PHRASE as LONGEST_PHRASE
from bot.games.never.cards import OPENING as OPENING
from bot.games.never.cards import Card, Level, Occasion, Topic
from bot.games.story.cards import Pile, Piles, StoryCard
from bot.textfile import EncodingError, read_text

BUNDLED = Path(__file__).parent
# A match must be able to swap three cards and still show two different ones, whatever topics are closed.
FEWEST_UNTAGGED = 5
# Two hands, two goals aside and a choice of two complications, with something left to draw.
FEWEST_IN_PILE = 8
TOPICS = {"личная жизнь": Topic.LOVE, "тело и деньги": Topic.BODY, "мелкие шалости": Topic.MISCHIEF}
LEVELS = {"бытовой": Level.EVERYDAY, "для своих": Level.FRIENDS, "ночной": Level.NIGHT}
GOAL_KINDS = ("мечта", "долг")
LONGEST_IN_PILE = dict.fromkeys(Pile, 140) | {Pile.GOALS: 85, Pile.ELEMENTS: 32, Pile.NAMES: 24}


class DeckError(OperatorError):
    pass


@dataclass(frozen=True)
class Decks:
    never: Mapping[Level, tuple[Card, ...]]
    story: Piles
    occasions: Mapping[Occasion, tuple[Card, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Line:
    path: Path
    number: int
    id: str
    text: str
    tags: tuple[str, ...]

    def mistake(self, problem: str) -> DeckError:
        return DeckError(f"{self.path}, line {self.number}, card {self.id[:20]}: {problem}.")


def load_decks(folder: Path | None = None) -> Decks:
    folder = folder or BUNDLED
    phrases = {level: _read(folder / "never" / f"{level}.txt") for level in Level}
    paths = {occasion: folder / "occasions" / f"{occasion}.txt" for occasion in Occasion}
    festive = {occasion: _read(path) for occasion, path in paths.items() if path.exists()}
    _refuse_repeats([line for lines in (*phrases.values(), *festive.values()) for line in lines])
    occasions = {occasion: tuple(map(_occasion_card, lines)) for occasion, lines in festive.items()}
    never = {level: tuple(map(_phrase, lines)) for level, lines in phrases.items()}
    for level, cards in never.items():
        if sum(not card.topics for card in cards) < FEWEST_UNTAGGED:
            raise DeckError(
                f"{folder / 'never' / level}.txt: needs at least {FEWEST_UNTAGGED} cards with no topic."
            )
    return Decks(never, {pile: _pile(folder / "story" / f"{pile}.txt", pile) for pile in Pile}, occasions)


def _read(path: Path) -> list[_Line]:
    try:
        rows = read_text(path).split("\n")
    except OSError as error:
        raise DeckError(f"{path}: cannot be read ({error.strerror}); put the deck back.") from None
    except EncodingError as error:
        raise DeckError(str(error)) from None
    lines = []
    for number, row in enumerate(rows, start=1):
        if not row.strip() or row.lstrip().startswith("#"):
            continue
        card_id, *fields = (" ".join(field.split()) for field in row.split("|"))
        tags = (tag.strip().lower() for field in fields[1:] for tag in re.split("[,;]", field))
        line = _Line(path, number, card_id, fields[0] if fields else "", tuple(filter(None, tags)))
        if not line.text or any(fields[2:]):
            raise line.mistake("write it as `id | text` or `id | text | tags`")
        if not re.fullmatch(r"[a-z0-9_-]{1,12}", card_id):
            raise line.mistake("an id is up to 12 small Latin letters and digits")
        if (
            not line.text.replace("\u200d", "").isprintable()
            or not re.search("[а-яё]{2}", line.text.lower())
            or "\ufffd" in line.text
        ):
            raise line.mistake("the text is not readable Russian; retype it and save the file as UTF-8")
        if " #" in line.text:
            raise line.mistake("a comment needs a line of its own")
        lines.append(line)
    return lines


def _refuse_repeats(lines: list[_Line]) -> None:
    seen: dict[tuple[str, str], _Line] = {}
    for line in lines:
        for key in (("id", line.id), ("text", line.text.casefold())):
            first = seen.setdefault(key, line)
            if first is not line:
                raise line.mistake(f"its {key[0]} repeats {first.path.name}, line {first.number}")


def _phrase(line: _Line) -> Card:
    if not line.text.startswith(OPENING):
        raise line.mistake(f"the text must start with «{OPENING.strip()}»")
    if len(line.text) > LONGEST_PHRASE:
        raise line.mistake(f"shorten the text to {LONGEST_PHRASE} characters")
    if line.text.lower().endswith(tuple(f"{separator} {topic}" for separator in ",;" for topic in TOPICS)):
        raise line.mistake("put the topic after a `|`")
    for tag in line.tags:
        if tag not in TOPICS:
            raise line.mistake(f"«{tag}» is no topic; use {', '.join(TOPICS)}")
    return Card(line.id, line.text, frozenset(TOPICS[tag] for tag in line.tags))


def _occasion_card(line: _Line) -> Card:
    levels = [LEVELS[tag] for tag in line.tags if tag in LEVELS]
    if len(levels) != 1:
        raise line.mistake(f"name one level in the third field: {', '.join(LEVELS)}")
    card = _phrase(replace(line, tags=tuple(tag for tag in line.tags if tag not in LEVELS)))
    return replace(card, level=levels[0])


def _pile(path: Path, pile: Pile) -> tuple[StoryCard, ...]:
    lines = _read(path)
    _refuse_repeats(lines)
    for line in lines:
        if len(line.text) > LONGEST_IN_PILE[pile]:
            raise line.mistake(f"shorten the text to {LONGEST_IN_PILE[pile]} characters")
        if pile is Pile.GOALS and (len(line.tags) != 1 or line.tags[0] not in GOAL_KINDS):
            raise line.mistake(f"a goal's third field is {' or '.join(GOAL_KINDS)}")
        if pile is not Pile.GOALS and line.tags:
            raise line.mistake("cards of this deck have no third field")
    if len(lines) < FEWEST_IN_PILE:
        raise DeckError(f"{path}: needs at least {FEWEST_IN_PILE} cards.")
    return tuple(StoryCard(line.id, line.text, "".join(line.tags)) for line in lines)
