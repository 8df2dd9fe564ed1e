"""What follows any move: the next card, the phrase counter, or the results."""

from bot.delivery.budget import Pace
from bot.games.never import deck
from bot.games.never.evening import LONGEST_BREAK
from bot.games.never.state import Never, Phase
from bot.handlers.never.evening import results_screen, results_tag
from bot.matches import Turn
from bot.storage import discards
from bot.storage.chats import Chat
from bot.storage.matches import Match


async def advance(turn: Turn, match: Match[Never], state: Never, pace: Pace = Pace.PROMPT) -> Never:
    chat = match.table.chat
    if state.needs_card:
        state, pace = await deal(turn, chat, state), Pace.AT_ONCE
    elif state.phase is Phase.TOPICS:
        cards = turn.host.decks.never[state.level]
        state = deck.count_available(state, cards, await discards.load(turn.tx, chat, state.level))
    # Ending a match that was left last week is no part of tonight's evening.
    is_tidying_up = (
        state.over and state.history == match.state.history and turn.now - match.touched_at >= LONGEST_BREAK
    )
    match = await turn.save(match, state, pace=pace, touch=not is_tidying_up)
    if state.over:
        await turn.post(
            match.table, await results_screen(turn, match), tag=results_tag(match), game=match.game
        )
    return state


async def deal(turn: Turn, chat: Chat, state: Never) -> Never:
    seen = await discards.load(turn.tx, chat, state.level)
    state, seen = deck.deal(state, turn.host.decks.never[state.level], seen, turn.host.rng)
    await discards.save(turn.tx, chat, state.level, seen)
    await discards.tally(turn.tx, seen.last, drawn=1)
    if not state.history:
        await discards.set_last_level(turn.tx, chat, state.level)
    elif state.history[-1].swapped:
        await discards.tally(turn.tx, state.history[-1].card, swapped=1)
    return state
