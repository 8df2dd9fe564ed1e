from bot.catalog import ByGame, Game, descriptor
from bot.handlers.context import GameHandlers
from bot.handlers.descriptor import Descriptor

GAMES = ByGame[GameHandlers]("handlers")


def described(game: Game) -> Descriptor:
    found: Descriptor = descriptor(game)
    return found
