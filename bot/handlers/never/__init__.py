from bot.games.never.state import SET_UP, Never
from bot.handlers.context import GameHandlers
from bot.handlers.never import board, lobby, results
from bot.views.never.toasts import REFUSALS

HANDLERS = GameHandlers(
    presses={**lobby.PRESSES, **board.PRESSES, **results.PRESSES},
    explain=lambda reason, _: REFUSALS[reason],
    open=lobby.on_command,
    may_stop=Never.admits,
    has_begun=lambda match: match.phase not in SET_UP,
    stop=board.stop,
    reply=lobby.on_names,
)
