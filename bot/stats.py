"""`igra stats`: counts only, never a name."""

from collections.abc import Mapping, Sequence

from bot.config import Settings
from bot.decks import load_decks
from bot.storage import offline
from bot.storage.expiry import DAY, MATCHES_KEPT_FOR
from bot.storage.matches import Status
from bot.storage.states import Game

ACTIVE_DAYS = 30


async def report(settings: Settings, now: float, top: int) -> str:
    found = await offline.stats(settings.database, now - ACTIVE_DAYS * DAY, top)
    phrases = {card.id: card.text for card in load_decks(settings.decks).phrases}
    counts = {(game, status): count for game, status, count in found.matches}
    enough = f"{offline.ENOUGH_ANSWERS} or more answers"
    lines = [
        f"Chats: {found.groups} groups, {found.private_chats} private; "
        f"{found.active_chats} active in the last {ACTIVE_DAYS} days",
        f"Matches of the last {MATCHES_KEPT_FOR // DAY} days:",
        *(
            f"  {game}: " + ", ".join(f"{counts.get((game, each), 0)} {each}" for each in Status)
            for game in Game
        ),
        f"Posts waiting to be sent: {found.pending_posts}",
        *_listed(
            f"Cards that nobody marks (up to {offline.NOBODY_PERCENT}% of {enough}; marks/answers):",
            f"No card with {enough} is marked by nobody.",
            found.marked_by_nobody,
            phrases,
        ),
        *_listed(
            f"Cards that everybody marks (from {offline.EVERYBODY_PERCENT}% of {enough}; marks/answers):",
            f"No card with {enough} is marked by everybody.",
            found.marked_by_everybody,
            phrases,
        ),
        *_listed(
            "Most swapped cards (swapped/drawn):",
            "No card has been swapped yet.",
            found.most_swapped,
            phrases,
        ),
    ]
    return "\n".join(lines)


def _listed(
    heading: str, if_none: str, cards: Sequence[tuple[str, int, int]], phrases: Mapping[str, str]
) -> list[str]:
    return [
        heading if cards else if_none,
        *(
            f"  {f'{part}/{whole}':>9}  {card}  {phrases.get(card, '(no longer in the deck)')}"
            for card, part, whole in cards
        ),
    ]
