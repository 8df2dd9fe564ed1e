"""The database as the operator's commands see it: beside a running bot, and never migrating it."""

import os
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.errors import OperatorError
from bot.storage import owner, schema, usage
from bot.storage.database import COMPANIONS, Transaction, unusable
from bot.storage.sealing import Keys, seal_of
from bot.storage.usage import Stats as Stats


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    if not path.is_file():
        raise OperatorError(f"There is no database at {path}; check the path, or run the bot first.")
    try:
        # Not read-only: such a connection leaves -wal and -shm files behind when it is the last to close.
        async with aiosqlite.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True) as connection:
            if not await schema.checked_version(connection, path):
                raise OperatorError(f"The database {path} is empty; check the path, or run the bot first.")
            yield connection
    except sqlite3.Error as error:
        raise unusable(path, error) from None


async def verify(path: Path, bot_id: int | None = None) -> None:
    async with reading(path) as connection:
        if list(await connection.execute_fetchall("PRAGMA quick_check(1)")) != [("ok",)]:
            raise OperatorError(f"The database {path} is damaged; restore an earlier backup.")
        if bot_id is not None:
            await owner.require_bot(Transaction(connection), bot_id)


async def key_in_use(path: Path, keys: Keys) -> str:
    """Empty if the database is not encrypted. Refuses keys that do not open it."""
    async with reading(path) as connection:
        return (await seal_of(connection, path, keys)).key


async def back_up(database: Path, target: Path) -> None:
    """`target` is either the whole copy or as it was before."""
    if target.resolve() in [Path(f"{database.resolve()}{suffix}") for suffix in (*COMPANIONS, ".lock")]:
        raise OperatorError(f"{target} is the database itself; name another file.")
    if target.exists():
        try:
            async with reading(target):
                pass
        except OperatorError:
            raise OperatorError(f"{target} exists and is not a backup; name another file.") from None
    unfinished = Path(f"{target}.{os.getpid()}.part")
    async with reading(database) as connection:
        try:
            unfinished.touch(0o600)
            await connection.execute("VACUUM INTO ?", (str(unfinished.resolve()),))
            _publish(unfinished, target)
        except (OSError, sqlite3.Error) as error:
            why = getattr(error, "strerror", None) or error
            raise OperatorError(
                f"Cannot write {target} ({why}); choose an existing, writable folder with free space."
            ) from None
        finally:
            if unfinished.is_file():
                unfinished.unlink()


async def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the replaced database was put, if there was one."""
    if backup.resolve() == database.resolve():
        raise OperatorError(f"{backup} is the database itself; name a backup.")
    unfinished, replaced = Path(f"{database}.part"), Path(f"{database}.replaced")
    with owner.sole_process(database):
        await verify(backup)
        had_one = database.exists()
        try:
            unfinished.touch(0o600)
            shutil.copyfile(backup, unfinished)
            # A log left by a killed bot would otherwise be replayed into the restored file.
            for suffix in COMPANIONS:
                if had_one:
                    Path(f"{replaced}{suffix}").unlink(missing_ok=True)
                if Path(f"{database}{suffix}").exists():
                    Path(f"{database}{suffix}").replace(f"{replaced}{suffix}")
            _publish(unfinished, database)
        except OSError as error:
            raise unusable(database, error) from None
    return replaced if had_one else None


def _publish(unfinished: Path, target: Path) -> None:
    with unfinished.open("rb+") as file:
        os.fsync(file.fileno())
    unfinished.replace(target)


async def stats(path: Path, active_since: float, top: int) -> Stats:
    async with reading(path) as connection:
        return await usage.totals(Transaction(connection), active_since, top)
