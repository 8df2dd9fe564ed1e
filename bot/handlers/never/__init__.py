from bot.games.never.state import SET_UP, Never
from bot.games.never.upgrades import UPGRADES
from bot.handlers.context import GameHandlers
from bot.handlers.descriptor import Descriptor
from bot.handlers.never import board, evening, lobby, results
from bot.keyboards.callback import NEVER
from bot.views.never import rules
from bot.views.never.board import panel
from bot.views.never.company import without_names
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

GAME = Descriptor(
    state=Never,
    version=2,
    upgrades=UPGRADES,
    code=NEVER,
    title=rules.TITLE,
    command="igra",
    in_the_menu=rules.IN_THE_MENU,
    blurb=rules.BLURB,
    panel=panel,
    without_names=without_names,
    rules=rules.in_full,
    recap=evening.send_poster,
    handlers=HANDLERS,
)
