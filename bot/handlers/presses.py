"""Every press: checked against its chat, match and step, then handed to its game."""

from aiogram import Router
from aiogram.types import CallbackQuery, Message

from bot.games.refusal import Refused
from bot.handlers import forget, stop
from bot.handlers.context import Outcome, Pressed, person_of, topic_of
from bot.handlers.games import GAMES
from bot.keyboards import callback
from bot.keyboards.callback import Press, UnknownButton
from bot.keyboards.chat import Verb
from bot.matches import Turn
from bot.storage import matches
from bot.storage.matches import Status
from bot.storage.states import Game
from bot.views import chat as wording
from bot.views.panels import CODES
from bot.views.screen import Toast

_OPENS: dict[str, Game] = {Verb.OPEN_NEVER: Game.NEVER, Verb.OPEN_STORY: Game.STORY}


async def on_press(query: CallbackQuery, turn: Turn) -> Outcome:
    press = callback.parse(query.data)
    if press is None or query.message is None:
        return wording.UNKNOWN_BUTTON
    message = (query.message.chat.id, query.message.message_id)
    try:
        if press.game == callback.CHAT and press.verb in _OPENS:
            return await _open(turn, query, press)
        if press.game == callback.CHAT and press.verb in (Verb.FORGET, Verb.KEEP):
            return await forget.on_press(turn, press, query.from_user.id, message)
        match = await matches.by_id(turn.tx, press.match)
        if match is None or not match.table.chat.is_known_as(message[0]):
            return wording.UNKNOWN_BUTTON
        pressed = Pressed(turn, match, press, person_of(query.from_user), message)
        if press.game == callback.CHAT and press.verb == Verb.STOP:
            return await stop.on_choice(pressed)
        game = GAMES[match.game]
        if press.game != CODES[match.game] or press.verb not in game.presses:
            return wording.UNKNOWN_BUTTON
        is_current = press.step == match.state.step or (match.live and press.verb in game.only_looking)
        if not is_current or match.status is Status.DROPPED:
            return wording.stale(match.game, turn.address(match.table), live=match.live)
        return await game.presses[press.verb](pressed)
    except UnknownButton:
        return wording.UNKNOWN_BUTTON
    except Refused as refusal:
        # Rules refuse before anything is written, so there is nothing to roll back.
        return Toast(game.explain(refusal.reason, pressed.state))


async def _open(turn: Turn, query: CallbackQuery, press: Press) -> Outcome:
    assert query.message is not None
    # An inaccessible message has no topic, so the button carries it; an accessible one must agree.
    if isinstance(query.message, Message) and press.number != topic_of(query.message):
        raise UnknownButton
    await GAMES[_OPENS[press.verb]].open(turn, await turn.table(query.message.chat.id, press.number), "")
    return wording.PANEL_BELOW


def register(router: Router) -> None:
    router.callback_query.register(on_press)
