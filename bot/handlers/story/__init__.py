from bot.games.story import roles
from bot.handlers.context import GameHandlers
from bot.handlers.story import lifecycle, presses, typed
from bot.keyboards.story.verbs import Verb
from bot.views.story import toasts

HANDLERS = GameHandlers(
    presses={**presses.PRESSES, **typed.PRESSES},
    explain=toasts.refusal,
    open=lifecycle.on_command,
    may_stop=roles.takes_part,
    has_begun=lambda story: story.scenes > 0,
    stop=lifecycle.stop,
    reply=typed.on_reply,
    only_looking=frozenset({Verb.MY_GOALS, Verb.RULES}),
)
