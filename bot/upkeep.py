"""Background chores: recording deliveries, expiring old data, setting the command menu."""

import asyncio
import sqlite3

import structlog

from bot.matches import Host
from bot.storage import expiry
from bot.storage.database import Database
from bot.telegram import BotApi, CallFailed, Rejected, retry_delay
from bot.views.chat import MENU

log = structlog.get_logger()

# In a busy bot a receipt rides on the next batch's commit, and this never comes to pass.
RECEIPT_DELAY = 0.1
PAUSE_AFTER_OUTAGE = 5.0
TIDY_EVERY = 60.0
PAUSE_BETWEEN_ROUNDS = 0.05
MENU_ATTEMPTS = 5


async def write_receipts(database: Database) -> None:
    while True:
        await database.has_receipts.wait()
        await asyncio.sleep(RECEIPT_DELAY)
        try:
            await database.write_receipts()
        except sqlite3.Error:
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
        except sqlite3.Error:
            log.exception("cannot erase old data")
        await asyncio.sleep(TIDY_EVERY)


async def set_menu(api: BotApi) -> None:
    """The games work without a menu, so a failure here is only logged."""
    commands = [{"command": name, "description": description} for name, description in MENU.items()]
    for failures in range(MENU_ATTEMPTS):
        try:
            await api.call("setMyCommands", commands=commands)
            return
        except CallFailed as error:
            if isinstance(error, Rejected) or failures == MENU_ATTEMPTS - 1:
                log.warning("command menu not set", why=str(error))
                return
            await asyncio.sleep(retry_delay(error, failures))
