"""From each stored version of a match to the next."""

from typing import Any


def _add_counts(match: dict[str, Any]) -> None:
    """Version 2 keeps counts beside the marks, so that they survive «Скрыть ответы»."""
    counted = [played for played in match.get("history", ()) if not played.get("swapped")]
    for played in counted:
        played["marks"] = len(played.get("marked", ()))
    for seat in match.get("seats", ()):
        seat["marks"] = sum(seat["id"] in played.get("marked", ()) for played in counted)
        seat["cards"] = seat.get("out_on") or len(counted)
    if match.get("phase") in ("play", "over"):
        match["starters"] = len(match["seats"])


UPGRADES = {1: _add_counts}
