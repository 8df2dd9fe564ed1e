"""The buttons under the results."""

from bot.delivery.budget import Pace
from bot.games.never import comings, lobby
from bot.games.never.state import Never, Phase
from bot.handlers import idle
from bot.handlers.context import Pressed
from bot.handlers.never import evening
from bot.handlers.never.dealing import deal, take_stock
from bot.handlers.never.hiding import DELETABLE_FOR as DELETABLE_FOR
from bot.handlers.never.hiding import cleaning_up
from bot.handlers.never.hiding import hide as hide
from bot.handlers.never.opening import in_the_evening_of
from bot.keyboards.never import Verb
from bot.storage import discards, matches
from bot.storage.states import Game
from bot.views.chat import ASKED
from bot.views.never import toasts
from bot.views.screen import Toast


async def turn_page(pressed: Pressed[Never]) -> Toast:
    pressed.state.require_phase(Phase.OVER)
    screen = await evening.results_screen(pressed.turn, pressed.match, pressed.press.number)
    await pressed.turn.edit(
        pressed.match.table, pressed.message, screen, urgent=pressed.state.answers_hidden, game=Game.NEVER
    )
    return Toast()


async def play_again(pressed: Pressed[Never]) -> Toast:
    turn, table = pressed.turn, pressed.match.table
    is_rematch = pressed.press.verb == Verb.REMATCH
    finished = comings.without_users(pressed.state, table.chat.barred_now(turn.now) - {pressed.person.id})
    if is_rematch:
        state = lobby.rematch(finished, pressed.person)
    else:
        state = lobby.regroup(finished, pressed.person, await discards.usual_topics(turn.tx, table.chat))
    state = in_the_evening_of(turn, pressed.match, state)
    [(latest, _, _)] = await matches.finished_spans(turn.tx, table, Game.NEVER)
    if latest != pressed.match.id:
        return toasts.NOT_THE_LATEST
    if running := await turn.running(table, Game.NEVER):
        if not idle.is_idle(turn, running):
            return toasts.ALREADY_PLAYING
        await idle.offer(turn, running)
        return ASKED
    if not is_rematch:
        await turn.open(table, Game.NEVER, await take_stock(turn, table.chat, state))
        return toasts.REGROUPED
    await turn.open(table, Game.NEVER, await deal(turn, table.chat, state), Pace.AT_ONCE)
    return toasts.STARTED


async def send_poster(pressed: Pressed[Never]) -> Toast:
    pressed.state.require_phase(Phase.OVER)
    await evening.send_poster(pressed.turn, pressed.match.table, pressed.match)
    return toasts.POSTER_COMING


PRESSES = {
    Verb.POSTER: cleaning_up(send_poster),
    Verb.HIDE: hide,
    Verb.PAGE: turn_page,
    Verb.REMATCH: cleaning_up(play_again),
    Verb.REGROUP: cleaning_up(play_again),
}
