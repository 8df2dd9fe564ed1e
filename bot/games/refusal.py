from enum import Enum


class Refused(Exception):
    """The rules do not allow a move. Nothing has changed; `reason` is a member of the game's own enum."""

    def __init__(self, reason: Enum) -> None:
        super().__init__(reason)
        self.reason = reason
