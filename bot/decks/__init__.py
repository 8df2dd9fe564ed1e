from bot.decks.loader import DeckError, Decks, load_decks

__all__ = ["DeckError", "Decks", "load_decks"]
