"""The webhooks that this database's bot has registered, and so may remove without being told to."""

from hashlib import sha256

from bot.storage.database import Transaction


def digest(url: str) -> str:
    """An address may hold a password, and backups travel."""
    return sha256(url.encode(errors="replace")).hexdigest()


async def digests(tx: Transaction) -> set[str]:
    # `igra check` reads a database without migrating it.
    if not await tx.run("SELECT 1 FROM sqlite_master WHERE name = 'webhooks'"):
        return set()
    return {each for (each,) in await tx.run("SELECT digest FROM webhooks")}


async def add(tx: Transaction, url: str) -> None:
    await tx.run("INSERT OR IGNORE INTO webhooks VALUES (?)", digest(url))


async def keep_only(tx: Transaction, url: str) -> None:
    await tx.run("DELETE FROM webhooks WHERE digest != ?", digest(url))
