"""The keyboards of «Я никогда не». A verb names its result, so a repeated press flips nothing back."""

from collections.abc import Mapping
from enum import StrEnum

from bot.games.never.cards import Level, Topic
from bot.games.never.state import LONG_GAME, MIN_PLAYERS, SHORT_GAME, Never, Phase, Seat
from bot.keyboards.callback import Button, Buttons, Keyboard, in_rows

LEVELS = {Level.EVERYDAY: "Бытовой", Level.FRIENDS: "Для своих", Level.NIGHT: "Ночной"}
TOPICS = {Topic.LOVE: "Личная жизнь", Topic.BODY: "Тело и деньги", Topic.MISCHIEF: "Мелкие шалости"}
MOST_WIDE_TILES = 6
LENGTHS = {SHORT_GAME: "3 жизни", LONG_GAME: "5 жизней"}


class Verb(StrEnum):
    JOIN = "join"
    TYPE_NAME = "type"
    QUICK_START = "quick"
    UNSEAT = "unseat"
    GO_TO = "goto"
    LEVEL = "level"
    LIVES = "lives"
    OPEN_TOPIC = "allow"
    CLOSE_TOPIC = "forbid"
    START = "start"
    MARK = "mark"
    UNMARK = "unmark"
    # The same two on a tile that showed no name.
    CLAIM = "claim"
    CLAIM_MARKED = "claimmarked"
    COUNT = "count"
    SWAP = "swap"
    OPEN_DRAWER = "open"
    CLOSE_DRAWER = "close"
    END = "end"
    PAGE = "page"
    REMATCH = "again"
    REGROUP = "regroup"
    DENY = "deny"
    ENTER = "enter"
    OPEN_REMOVAL = "removal"
    CLOSE_REMOVAL = "noremoval"
    REMOVE = "remove"
    POSTER = "poster"
    HIDE = "hide"


def players_screen(button: Buttons, match: Never, short_names: Mapping[int, str]) -> Keyboard:
    ready = len(match.seats) >= MIN_PLAYERS
    return [
        # First, because a chat grows upwards: this way no button moves under a finger while people join.
        *in_rows([button(f"✕ {short_names[seat.id]}", Verb.UNSEAT, seat.id) for seat in match.seats], 3),
        [button("Я играю", Verb.JOIN, style="success"), button("Вписать имя", Verb.TYPE_NAME)],
        [button("Быстрый старт на 4", Verb.QUICK_START)],
        [button("Дальше", Verb.GO_TO, Phase.LEVEL, "primary" if ready else None)],
    ]


def level_screen(button: Buttons, match: Never) -> Keyboard:
    def option(label: str, verb: Verb, value: object, chosen: object) -> Button:
        if value == chosen:
            return button(f"✓ {label}", verb, value, "success")
        return button(label, verb, value)

    return [
        *([option(label, Verb.LEVEL, level, match.level)] for level, label in LEVELS.items()),
        [option(label, Verb.LIVES, lives, match.lives) for lives, label in LENGTHS.items()],
        [button("Я играю", Verb.JOIN)],
        [button("Назад", Verb.GO_TO, Phase.PLAYERS), button("Дальше", Verb.GO_TO, Phase.TOPICS, "primary")],
    ]


def topics_screen(button: Buttons, match: Never) -> Keyboard:
    switches = [
        [button(f"✓ {label} · открыто", Verb.CLOSE_TOPIC, topic, "success")]
        if topic in match.topics
        else [button(f"🔒 {label} · закрыто", Verb.OPEN_TOPIC, topic)]
        for topic, label in TOPICS.items()
    ]
    return [
        *switches,
        # Not where «Дальше» was, or a second tap on that would start with the topics unseen.
        [button("Так и начнём", Verb.START, style="primary")],
        [button("Назад", Verb.GO_TO, Phase.LEVEL), button("Я играю", Verb.JOIN)],
    ]


def dots(match: Never, seat: Seat) -> str:
    return "●" * seat.lives + "○" * (match.lives - seat.lives)


def wide_tiles(match: Never) -> int:
    """How many tiles have a row to themselves. Five dots leave half a row room for four letters."""
    return MOST_WIDE_TILES if match.starters <= MOST_WIDE_TILES else 0


def _tile(button: Buttons, match: Never, seat: Seat, name: str) -> Button:
    if not seat.in_play:
        return button(f"{name} · вне игры", Verb.MARK, seat.id)
    label = f"{name} {dots(match, seat)}"
    if seat.id in match.marked:
        return button(f"✋ {label}", Verb.CLAIM_MARKED if seat.nameless else Verb.UNMARK, seat.id, "success")
    return button(label, Verb.CLAIM if seat.nameless else Verb.MARK, seat.id)


def _drawer(button: Buttons, match: Never, on_crosses: Mapping[int, str]) -> Keyboard:
    enter = button("Войти в игру", Verb.ENTER)
    if not match.removing:
        return [
            [button("Закончить партию", Verb.END, style="danger")],
            [enter, button("Убрать игрока", Verb.OPEN_REMOVAL)],
        ]
    crosses = [button(f"✕ {on_crosses[seat.id]}", Verb.REMOVE, seat.id, "danger") for seat in match.in_play]
    return [*in_rows(crosses, 2), [enter, button("Не убирать", Verb.CLOSE_REMOVAL)]]


def board(
    button: Buttons, match: Never, short_names: Mapping[int, str], on_crosses: Mapping[int, str]
) -> Keyboard:
    swap = f"Замена · ещё {match.swaps_left}" if match.swaps_left else "Замены кончились"
    drawer = (
        button("Правила ▴", Verb.CLOSE_DRAWER) if match.drawer_open else button("Правила", Verb.OPEN_DRAWER)
    )
    tiles = [_tile(button, match, seat, short_names[seat.id]) for seat in match.seats]
    wide = wide_tiles(match)
    return [
        # Above the tiles, because a chat grows upwards: opening the drawer moves nothing under a finger.
        *(_drawer(button, match, on_crosses) if match.drawer_open else []),
        *in_rows(tiles[:wide], 1),
        *in_rows(tiles[wide:], 2),
        [button("Не было", Verb.DENY), drawer] if match.at_a_distance else [drawer],
        [button("Засчитать", Verb.COUNT, style="primary")],
        # A row of its own: «Замены кончились» does not fit half of one.
        [button(swap, Verb.SWAP)],
    ]


def results(button: Buttons, match: Never, page: int, pages: int) -> Keyboard:
    paging = [
        button("‹ Раньше", Verb.PAGE, (page - 1) % pages),
        button("Дальше ›", Verb.PAGE, (page + 1) % pages),
    ]
    extras = [button("Итоги вечера", Verb.POSTER)] if match.counted else []
    if any(played.marked for played in match.history):
        extras.append(button("Скрыть ответы", Verb.HIDE))
    return [
        *([paging] if pages > 1 else []),
        *([extras] if extras else []),
        [button("Ещё партию", Verb.REMATCH, style="primary")],
        [button("Другой состав или уровень", Verb.REGROUP)],
    ]
