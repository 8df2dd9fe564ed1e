"""The board's buttons."""

from bot.delivery.budget import Pace
from bot.games.never import comings, play
from bot.games.never.state import Never, Phase
from bot.handlers.context import Pressed
from bot.handlers.never.lobby import ask_for_names
from bot.handlers.never.moves import advance
from bot.keyboards.never import Verb
from bot.matches import Turn
from bot.storage.matches import Match
from bot.views.never import toasts
from bot.views.screen import Toast


async def _advance_once_read(pressed: Pressed[Never], state: Never, guard: float) -> Never:
    play.require_time_to_read(pressed.age, guard)
    answered, expected = state.answered
    # The count tends to follow the last answer at once, so that one does not wait to be merged.
    is_last_answer = pressed.state.answered[0] < answered == expected and state.at_a_distance
    return await advance(pressed.turn, pressed.match, state, Pace.SCREEN if is_last_answer else Pace.MARK)


async def mark(pressed: Pressed[Never]) -> Toast:
    seat_id = pressed.press.number
    state = play.set_mark(pressed.state, pressed.person, seat_id, marked=pressed.press.verb == Verb.MARK)
    return toasts.mark(await _advance_once_read(pressed, state, play.TILE_GUARD), seat_id)


async def claim(pressed: Pressed[Never]) -> Toast:
    state, seat_id = play.press_nameless(
        pressed.state, pressed.person, pressed.press.number, marked=pressed.press.verb == Verb.CLAIM
    )
    return toasts.mark(await _advance_once_read(pressed, state, play.TILE_GUARD), seat_id)


async def deny(pressed: Pressed[Never]) -> Toast:
    await _advance_once_read(pressed, play.deny(pressed.state, pressed.person), play.TILE_GUARD)
    return toasts.DENIED


async def enter(pressed: Pressed[Never]) -> Toast:
    if pressed.state.one_phone:
        pressed.state.require_phase(Phase.PLAY)
        return await ask_for_names(pressed)
    state = await advance(pressed.turn, pressed.match, comings.enter(pressed.state, pressed.person))
    return toasts.joined(state, pressed.person)


async def set_removing(pressed: Pressed[Never]) -> Toast:
    state = comings.set_removing(pressed.state, pressed.person, is_on=pressed.press.verb == Verb.OPEN_REMOVAL)
    await advance(pressed.turn, pressed.match, state)
    return Toast()


async def remove(pressed: Pressed[Never]) -> Toast:
    await advance(
        pressed.turn, pressed.match, comings.remove(pressed.state, pressed.person, pressed.press.number)
    )
    return toasts.REMOVED


async def count(pressed: Pressed[Never]) -> Toast:
    state = play.count(pressed.state, pressed.person)
    return toasts.counted(await _advance_once_read(pressed, state, play.CARD_GUARD))


async def swap(pressed: Pressed[Never]) -> Toast:
    await _advance_once_read(pressed, play.swap(pressed.state, pressed.person), play.CARD_GUARD)
    return toasts.SWAPPED


async def set_drawer(pressed: Pressed[Never]) -> Toast:
    state = play.set_drawer(pressed.state, is_open=pressed.press.verb == Verb.OPEN_DRAWER)
    pace = Pace.PROMPT if state.admits(pressed.person) else Pace.MARK
    await advance(pressed.turn, pressed.match, state, pace)
    return Toast()


async def end(pressed: Pressed[Never]) -> Toast:
    await advance(pressed.turn, pressed.match, play.end_early(pressed.state, pressed.person))
    return toasts.ENDED


async def stop(turn: Turn, match: Match[Never]) -> None:
    await advance(turn, match, play.finish(match.state))


PRESSES = {
    Verb.MARK: mark,
    Verb.UNMARK: mark,
    Verb.CLAIM: claim,
    Verb.CLAIM_MARKED: claim,
    Verb.DENY: deny,
    Verb.ENTER: enter,
    Verb.OPEN_REMOVAL: set_removing,
    Verb.CLOSE_REMOVAL: set_removing,
    Verb.REMOVE: remove,
    Verb.COUNT: count,
    Verb.SWAP: swap,
    Verb.OPEN_DRAWER: set_drawer,
    Verb.CLOSE_DRAWER: set_drawer,
    Verb.END: end,
}
