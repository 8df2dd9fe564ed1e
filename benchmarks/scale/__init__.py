"""What one process of the bot can carry, beside a stock aiogram bot that only answers presses."""

from benchmarks.scale.cli import main

__all__ = ["main"]
