from bot.handlers import never, story
from bot.storage.states import Game

GAMES = {Game.NEVER: never.HANDLERS, Game.STORY: story.HANDLERS}
