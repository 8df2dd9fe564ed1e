"""A bot process that does its imports, waits for a line on stdin, and then runs as `igra run` does.

Sabotage is done here, from outside, so that the product holds no switch for it.
"""

import inspect
import sys
from collections.abc import Callable
from typing import Any

TURNS_A_COMMIT = 50


def _require(user: Any, *pieces: str) -> None:
    for piece in pieces:
        if piece not in inspect.getsource(user):
            sys.exit(f"cannot sabotage: {user.__name__} no longer holds {piece}; mend {__spec__.name}")


def commit_late() -> None:
    """Toasts, screens and the confirming poll go out while their transaction is still open."""
    from bot.storage import database

    _require(database, '.run("BEGIN IMMEDIATE")', '.run("COMMIT")')
    run, turns = database.Transaction.run, 0

    async def run_lazily(self: Any, sql: str, *parameters: object) -> Any:
        nonlocal turns
        if sql == "COMMIT":
            turns += 1
        if sql in ("BEGIN IMMEDIATE", "COMMIT") and turns % TURNS_A_COMMIT:
            return []
        return await run(self, sql, *parameters)

    database.Transaction.run = run_lazily  # type: ignore[method-assign]


def forget_updates() -> None:
    """Every update counts as new."""
    from bot import intake
    from bot.storage import seen

    _require(intake, "await seen.among(")

    async def none(*_: object, **__: object) -> set[int]:
        return set()

    seen.among = none


SABOTAGES: dict[str, Callable[[], None]] = {"commit-order": commit_late, "duplicate-check": forget_updates}


def main() -> int:
    from bot.startup import import_aiogram

    import_aiogram()
    import bot.app
    import bot.cli

    for name in sys.argv[1:]:
        SABOTAGES[name]()
    print("ready", flush=True)
    return bot.cli.main(["run"]) if sys.stdin.readline() else 0


if __name__ == "__main__":
    sys.exit(main())
