"""The states written lately, so that a busy match is not parsed again at every press."""

from collections import OrderedDict
from typing import Any

_MOST = 1000


class RecentStates:
    """A state is given back only for the very value that was stored for it, so a rollback cannot mislead."""

    def __init__(self) -> None:
        self._by_match: OrderedDict[int, tuple[str | bytes, Any]] = OrderedDict()

    def note(self, match_id: int, stored: str | bytes, state: Any) -> None:
        self._by_match[match_id] = stored, state
        self._by_match.move_to_end(match_id)
        if len(self._by_match) > _MOST:
            self._by_match.popitem(last=False)

    def get(self, match_id: int, stored: str | bytes) -> Any:
        known, state = self._by_match.get(match_id, (None, None))
        return state if type(known) is type(stored) and known == stored else None
