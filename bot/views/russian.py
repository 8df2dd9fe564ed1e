"""Russian grammar that the wording needs."""

from collections.abc import Sequence


def plural(count: int, one: str, few: str, many: str) -> str:
    if count % 10 == 1 and count % 100 != 11:
        return f"{count} {one}"
    if count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14):
        return f"{count} {few}"
    return f"{count} {many}"


def listed(items: Sequence[str]) -> str:
    """«Аня, Дима и Катя»."""
    return " и ".join(part for part in (", ".join(items[:-1]), *items[-1:]) if part)


def agreeing(subjects: Sequence[object], singular: str, plural_form: str) -> str:
    return singular if len(subjects) == 1 else plural_form
