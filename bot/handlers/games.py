from bot.handlers import never
from bot.storage.states import Game

GAMES = {Game.NEVER: never.HANDLERS}
