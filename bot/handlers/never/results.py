"""The buttons under the results."""

from bot.games.never import lobby
from bot.games.never.state import Never, Phase
from bot.handlers.context import Pressed
from bot.handlers.never.moves import deal
from bot.keyboards.never import Verb
from bot.storage import matches
from bot.storage.states import Game
from bot.views.never import results, toasts
from bot.views.panels import buttons
from bot.views.screen import Toast


async def turn_page(pressed: Pressed[Never]) -> Toast:
    pressed.state.require_phase(Phase.OVER)
    screen = results.screen(buttons(pressed.match), pressed.state, pressed.press.number)
    await pressed.turn.edit(pressed.match.table, pressed.message, screen, urgent=False)
    return Toast()


async def play_again(pressed: Pressed[Never]) -> Toast:
    turn, table = pressed.turn, pressed.match.table
    is_rematch = pressed.press.verb == Verb.REMATCH
    state = (lobby.rematch if is_rematch else lobby.regroup)(pressed.state, pressed.person)
    latest = await matches.latest_finished(turn.tx, table, Game.NEVER)
    if latest and latest.id != pressed.match.id:
        return toasts.NOT_THE_LATEST
    if await turn.running(table, Game.NEVER):
        return toasts.ALREADY_PLAYING
    await turn.open(table, Game.NEVER, await deal(turn, table.chat, state) if is_rematch else state)
    return toasts.STARTED if is_rematch else toasts.REGROUPED


PRESSES = {Verb.PAGE: turn_page, Verb.REMATCH: play_again, Verb.REGROUP: play_again}
