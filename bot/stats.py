"""`igra stats`: counts only, never a name."""

from bot.config import Settings
from bot.decks import load_decks
from bot.storage import offline
from bot.storage.expiry import DAY, MATCHES_KEPT_FOR
from bot.storage.matches import Status
from bot.storage.states import Game

ACTIVE_DAYS = 30


async def report(settings: Settings, now: float, top: int) -> str:
    found = await offline.stats(settings.database, now - ACTIVE_DAYS * DAY, top)
    phrases = {card.id: card.text for cards in load_decks(settings.decks).never.values() for card in cards}
    counts = {(game, status): count for game, status, count in found.matches}
    lines = [
        f"Chats: {found.groups} groups, {found.private_chats} private; "
        f"{found.active_chats} active in the last {ACTIVE_DAYS} days",
        f"Matches of the last {MATCHES_KEPT_FOR // DAY} days:",
        *(
            f"  {game}: " + ", ".join(f"{counts.get((game, each), 0)} {each}" for each in Status)
            for game in Game
        ),
        f"Posts waiting to be sent: {found.pending_posts}",
        "Most swapped cards (swapped/drawn):" if found.most_swapped else "No card has been swapped yet.",
        *(
            f"  {f'{swapped}/{drawn}':>9}  {card}  {phrases.get(card, '(no longer in the deck)')}"
            for card, swapped, drawn in found.most_swapped
        ),
    ]
    return "\n".join(lines)
