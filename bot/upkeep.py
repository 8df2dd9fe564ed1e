"""Background chores: recording deliveries, expiring old data, setting the command menu."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from bot.errors import OperatorError
from bot.matches import Host
from bot.storage import expiry
from bot.storage.database import Database, StorageError
from bot.telegram import BotApi, CallFailed, call_with_retries
from bot.views.chat import menu

log = structlog.get_logger()

# In a busy bot a receipt rides on the next batch's commit, and this never comes to pass.
RECEIPT_DELAY = 0.1
PAUSE_AFTER_OUTAGE = 5.0
TIDY_EVERY = 60.0
PAUSE_BETWEEN_ROUNDS = 0.05
MENU_ATTEMPTS = 5
MOST_DEATHS, DEATHS_WITHIN = 5, 600.0


async def write_receipts(database: Database) -> None:
    while True:
        await database.has_receipts.wait()
        await asyncio.sleep(RECEIPT_DELAY)
        try:
            await database.write_receipts()
        except StorageError:
            log.exception("cannot record deliveries")
            await asyncio.sleep(PAUSE_AFTER_OUTAGE)


async def expire(host: Host) -> None:
    while True:
        host.delivery.tidy()
        try:
            more = True
            while more:
                async with host.database.transaction() as tx:
                    await expiry.write_off_panels(tx, host.clock())
                    erased_names, more = await expiry.expire_some(tx, host.clock())
                host.database.needs_scrub |= erased_names
                await asyncio.sleep(PAUSE_BETWEEN_ROUNDS)
            if host.database.needs_scrub:
                await host.database.scrub()
        except StorageError:
            log.exception("cannot erase old data")
        await asyncio.sleep(TIDY_EVERY)


async def set_menu(api: BotApi) -> None:
    """The games work without a menu, so a failure here is only logged."""
    commands = [{"command": name, "description": description} for name, description in menu().items()]
    try:
        await call_with_retries(api, "setMyCommands", {"commands": commands}, attempts=MENU_ATTEMPTS)
    except CallFailed as error:
        log.warning("command menu not set", why=str(error))


async def keep_going(chore: Callable[[], Awaitable[None]]) -> None:
    """Starts a chore again when it dies. One that keeps dying ends the process, which is how it is seen."""
    deaths: list[float] = []
    while True:
        try:
            return await chore()
        except Exception:
            log.exception("background task died")
        now = asyncio.get_running_loop().time()
        deaths = [*(at for at in deaths if at > now - DEATHS_WITHIN), now]
        if len(deaths) >= MOST_DEATHS:
            raise OperatorError("A background task keeps dying; report the error logged above as a bug.")
        await asyncio.sleep(PAUSE_AFTER_OUTAGE)
