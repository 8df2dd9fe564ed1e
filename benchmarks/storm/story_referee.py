"""Reads a story as its players do, and keeps the account of its dice, lives and secret goals."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.storm.screens import letters
from benchmarks.storm.venue import Finding, toast_of
from bot.playground.emulator import Press

LIFE_DICE = 5
RECAP = "Успеть: как это было"

_SHEET = re.compile(r"^(.+) \((\w+)\) (?:❤️|🤍|— в запасе)\s(\d)", re.MULTILINE)
_GOAL_IN_A_TOAST = re.compile(r"^(?:Цель \d|Ваша цель): (.+)", re.MULTILINE)

# Life dice, by the player's name.
Lives = frozenset[tuple[str, int]]


class Shown(NamedTuple):
    """A message's text at one moment. Only a panel has a step."""

    text: str
    step: int | None = None


@dataclass
class Throw:
    """One pool of dice: every press that added to it or threw it."""

    step: int
    added: list[Press] = field(default_factory=list)
    thrown: list[Press] = field(default_factory=list)


Entry = Shown | Throw


class Roll(NamedTuple):
    faces: tuple[int, ...]
    life_dice: dict[str, int]
    is_success: bool


def is_roll(text: str) -> bool:
    return "✅ Успех!" in text or "❌ Провал" in text


def goals_in(press: Press) -> list[str]:
    return _GOAL_IN_A_TOAST.findall(toast_of(press))


def _faces(text: str) -> tuple[int, ...]:
    return tuple(sorted(map(int, re.findall(r"\d", text))))


def _read_roll(text: str, player_of: dict[str, str]) -> Roll:
    rows = re.findall(r"(?m)^❤️ (.+) — (.+)$", text)
    life_dice = {player_of.get(hero, hero): len(_faces(faces)) for faces, hero in rows}
    return Roll(_faces("".join(re.findall(r"\[\d]", text))), life_dice, "Успех!" in text)


def _fits(roll: Roll, throw: Throw, toasts: Iterable[str]) -> bool:
    offered = {press.user.first_name for press in throw.added}
    taken = {press.user.first_name for press in throw.added if re.match("В броске|Это посл", toast_of(press))}
    return (
        roll.is_success == any(face >= 5 for face in roll.faces)
        and all((_faces(toast), "успех" in toast) == (roll.faces, roll.is_success) for toast in toasts)
        and taken <= roll.life_dice.keys() <= offered
        and set(roll.life_dice.values()) <= {1}
    )


def _after(lives: Lives, roll: Roll) -> Lives:
    return frozenset((name, left - roll.is_success * roll.life_dice.get(name, 0)) for name, left in lives)


def judge_dice(ledger: Sequence[Entry], heroes: Iterable[str]) -> Finding | None:
    """Each throw has one roll, and lives follow from the rolls. A post may come twice, even late."""
    possible = {frozenset((name, LIFE_DICE) for name in heroes)}
    player_of: dict[str, str] = {}
    rolls: set[str] = set()
    throw, posts, throws, step = None, set[str](), 0, -1
    for entry in ledger:
        if isinstance(entry, Throw):
            throw, posts = entry, set()
            continue
        if is_roll(entry.text):
            if not throw and entry.text not in rolls:
                return Finding("twice", f"nobody threw {entry.text!r}")
            posts.add(entry.text)
            continue
        is_recap = RECAP in entry.text
        if not is_recap and (entry.step is None or entry.step < step):
            continue
        step = max(step, entry.step or 0)
        if throw and (is_recap or step > throw.step):
            toasts = [toast for press in throw.thrown if (toast := toast_of(press)).startswith("🎲")]
            if len(toasts) > 1 or len(posts - rolls) > 1:
                return Finding("twice", f"one pool gave {toasts} and {sorted(posts)}")
            candidates = (_read_roll(text, player_of) for text in posts - rolls or posts)
            if not (fitting := [roll for roll in candidates if _fits(roll, throw, toasts)]):
                said = [toast_of(press) for press in (*throw.added, *throw.thrown)]
                return Finding("lost", f"the toasts {said} fit no roll among {sorted(posts)}")
            possible = {_after(lives, roll) for lives in possible for roll in fitting}
            throw, throws, rolls = None, throws + 1, rolls | posts
        sheets = _SHEET.findall(entry.text)
        player_of |= {hero: player for hero, player, _ in sheets}
        shown = {(player, int(left)) for _, player, left in sheets}
        if not (left := {lives for lives in possible if shown <= lives}):
            return Finding("wrong", f"life dice should be {[*map(dict, possible)]} in {entry.text!r}")
        possible = left
        if is_recap and (len(sheets) != 2 or not re.search(rf", {throws} брос", entry.text)):
            return Finding("wrong", f"two heroes threw {throws} times, but the recap is {entry.text!r}")
    return None


def judge_secrets(ledger: Sequence[Entry], presses: Sequence[Press], keeper: str) -> Finding | None:
    """The keeper never opens a goal, so none of theirs may reach the chat or another's toast."""
    secrets = {goal for press in presses if press.user.first_name == keeper for goal in goals_in(press)}
    texts = [entry.text for entry in ledger if isinstance(entry, Shown)]
    texts += [each.text for press in presses if press.user.first_name != keeper for each in press.answers]
    if goal := next(iter(found_in(texts, secrets)), None):
        return Finding("leak", f"{keeper}'s secret goal «{goal}» was shown to others")
    return None


def found_in(texts: Iterable[str], goals: Iterable[str]) -> list[str]:
    everything = "\n".join(map(letters, set(texts)))
    return [goal for goal in goals if letters(goal) in everything]
