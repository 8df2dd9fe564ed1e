"""/igra, typed names, and the buttons of the three set-up screens."""

import re

from bot.delivery.budget import Pace
from bot.games.names import Person, clean, is_too_long
from bot.games.never import comings, lobby
from bot.games.never.cards import Level, Topic
from bot.games.never.state import LONG_GAME, MAX_PLAYERS, SET_UP, SHORT_GAME, Never, Phase
from bot.handlers import prompts
from bot.handlers.context import Pressed
from bot.handlers.never.moves import advance
from bot.keyboards.callback import UnknownButton
from bot.keyboards.never import Verb
from bot.matches import Turn
from bot.storage import discards
from bot.storage.matches import Match, Table
from bot.storage.states import Game
from bot.views.never import lobby as wording
from bot.views.never import toasts
from bot.views.screen import Screen, Toast

_BETWEEN_NAMES = re.compile(r"[,;\n]|\sи\s")


def split_names(text: str) -> list[str]:
    return [name for part in _BETWEEN_NAMES.split(text) if (name := clean(part))]


async def on_command(turn: Turn, table: Table, arguments: str) -> None:
    match = await turn.running(table, Game.NEVER)
    if match is None:
        level = await discards.last_level(turn.tx, table.chat)
        match = await turn.open(table, Game.NEVER, lobby.open_lobby(level, one_phone=table.chat.is_private))
    else:
        match = await turn.bring_down(match)
    if match.state.phase in SET_UP:
        await _seat(turn, match, split_names(arguments))


async def on_names(turn: Turn, match: Match[Never], author: Person, purpose: str, text: str) -> bool:
    names = split_names(text)
    if not names:
        await turn.refuse(match.table, Screen(wording.NO_NAMES))
        return False
    return await _seat(turn, await turn.bring_down(match), names)


async def _seat(turn: Turn, match: Match[Never], names: list[str]) -> bool:
    """Seats as many as it can and says who is left out. Returns False if a name needs retyping."""
    too_long = [name for name in names if is_too_long(name)]
    usable = [name for name in names if not is_too_long(name)]
    state, room = match.state, MAX_PLAYERS - len(match.state.seats)
    for name in usable[:room]:
        state = (lobby.add_name if state.phase in SET_UP else comings.enter_by_name)(state, name)
    await turn.save(match, state)
    if too_long or usable[room:]:
        await turn.refuse(
            match.table, wording.names_left_out(too_long, usable[room:]), tag=f"left out:{match.id}"
        )
    return not too_long


async def join(pressed: Pressed[Never]) -> Toast:
    state = lobby.join(pressed.state, pressed.person)
    await advance(pressed.turn, pressed.match, state, Pace.JOIN)
    return toasts.joined(state, pressed.person)


async def type_name(pressed: Pressed[Never]) -> Toast:
    pressed.state.require_phase(*SET_UP)
    return await ask_for_names(pressed)


async def ask_for_names(pressed: Pressed[Never]) -> Toast:
    pressed.state.require_room()
    return await prompts.ask(pressed, "names", wording.NAMES_QUESTION, wording.NAMES_PLACEHOLDER)


async def quick_start(pressed: Pressed[Never]) -> Toast:
    await advance(pressed.turn, pressed.match, lobby.quick_start(pressed.state, pressed.person))
    return Toast()


async def unseat(pressed: Pressed[Never]) -> Toast:
    await advance(
        pressed.turn, pressed.match, lobby.remove_seat(pressed.state, pressed.person, pressed.press.number)
    )
    return toasts.UNSEATED


async def go_to(pressed: Pressed[Never]) -> Toast:
    await advance(
        pressed.turn, pressed.match, lobby.go_to(pressed.state, pressed.person, pressed.press.choice(Phase))
    )
    return Toast()


async def choose_level(pressed: Pressed[Never]) -> Toast:
    state = lobby.choose_level(pressed.state, pressed.person, pressed.press.choice(Level))
    return toasts.level_and_lives(await advance(pressed.turn, pressed.match, state))


async def choose_lives(pressed: Pressed[Never]) -> Toast:
    if pressed.press.number not in (SHORT_GAME, LONG_GAME):
        raise UnknownButton
    state = lobby.choose_lives(pressed.state, pressed.person, pressed.press.number)
    return toasts.level_and_lives(await advance(pressed.turn, pressed.match, state))


async def set_topic(pressed: Pressed[Never]) -> Toast:
    topic = pressed.press.choice(Topic)
    state = lobby.set_topic(
        pressed.state, pressed.person, topic, is_open=pressed.press.verb == Verb.OPEN_TOPIC
    )
    return toasts.topic(await advance(pressed.turn, pressed.match, state), topic)


async def start(pressed: Pressed[Never]) -> Toast:
    await advance(pressed.turn, pressed.match, lobby.start(pressed.state, pressed.person))
    await pressed.turn.withdraw_prompts(pressed.match)
    return toasts.STARTED


PRESSES = {
    Verb.JOIN: join,
    Verb.TYPE_NAME: type_name,
    Verb.QUICK_START: quick_start,
    Verb.UNSEAT: unseat,
    Verb.GO_TO: go_to,
    Verb.LEVEL: choose_level,
    Verb.LIVES: choose_lives,
    Verb.OPEN_TOPIC: set_topic,
    Verb.CLOSE_TOPIC: set_topic,
    Verb.START: start,
}
