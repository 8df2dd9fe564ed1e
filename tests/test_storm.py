"""A short storm against the real bot process, and proof that the storm can fail."""

import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.storm import launcher
from benchmarks.storm.model import Move, Verb
from benchmarks.storm.referee import judge
from benchmarks.storm.screens import Results, Screen, Stage, Tile

ROOT = Path(__file__).parents[1]
MARKED, UNMARKED, COUNTED = "✋ Аня: было!", "Аня: отметка снята.", "Засчитано"
TOO_SOON, NO_ANSWER = "Карта только что сменилась.", ""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")


def storm(*options):
    """The storm has a time limit of its own."""
    done = python("-m", "benchmarks.storm", "--seed=1", "--no-flood-control", *options)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.waits
def test_a_short_storm():
    code, report = storm("--chats=12", "--kills=3")
    assert code == 0, report
    assert "kills: all 3;" in report


@pytest.mark.waits
@pytest.mark.parametrize(
    ("sabotage", "kills", "finding"), [("commit-order", 4, "lost"), ("duplicate-check", 0, "twice")]
)
def test_a_sabotaged_bot_fails(sabotage, kills, finding):
    code, report = storm(f"--sabotage={sabotage}", "--chats=36", f"--kills={kills}")
    assert code == 1, report
    assert re.search(rf"^{finding}( or twice)?: ", report, re.MULTILINE), report


def test_a_sabotage_whose_target_is_gone_says_so():
    with pytest.raises(SystemExit, match="cannot sabotage"):
        launcher._require(subprocess, "await seen.among(")


def test_the_storm_imports_nothing_of_the_bot_but_the_emulator():
    loaded = python("-c", "import sys, benchmarks.storm.__main__; print(*sys.modules)").stdout.split()
    assert "benchmarks.storm.referee" in loaded
    others = {name for name in loaded if name.startswith("bot.") and ".playground.emulator" not in name}
    assert others == {"bot.playground"}


def press(verb, on, toast, *names):
    return Move(verb, "Аня", names, on, SimpleNamespace(answers=[SimpleNamespace(text=toast)]))


def board(counted, lives):
    tiles = (Tile("Аня", lives, False, "Аня"), Tile("Дима", 5, False, "Дима"))
    return Screen(1, Stage.PLAY, ("Аня", "Дима"), tiles, counted, phrase=f"фраза {counted + 1}")


def one_card(*presses):
    ledger = [Move(Verb.IGRA, "Аня", ("Аня", "Дима"))]
    for stage in (Stage.PLAYERS, Stage.LEVEL, Stage.TOPICS):
        ledger += [Screen(1, stage), press(Verb.NEXT, Screen(1, stage), NO_ANSWER)]
    first = board(0, lives=5)
    marks = [press(verb, first, toast, "Аня") for verb, toast in presses]
    return [*ledger, first, *marks, press(Verb.COUNT, first, COUNTED)]


@pytest.mark.parametrize(
    ("presses", "lives", "is_fair"),
    [
        ([(Verb.MARK, MARKED)], 4, True),
        ([(Verb.MARK, MARKED)], 5, False),
        ([(Verb.MARK, MARKED), (Verb.MARK, MARKED)], 3, False),
        ([(Verb.MARK, MARKED), (Verb.UNMARK, UNMARKED)], 4, False),
        ([(Verb.MARK, TOO_SOON)], 5, True),
        ([(Verb.MARK, TOO_SOON)], 4, False),
        ([(Verb.MARK, NO_ANSWER)], 4, True),
        ([(Verb.MARK, NO_ANSWER)], 5, True),
    ],
)
def test_the_referee_allows_doubt_only_where_an_answer_is_missing(presses, lives, is_fair):
    assert (judge([*one_card(*presses), board(1, lives)]) is None) == is_fair


def test_the_referee_checks_every_part_of_the_results():
    ledger = [*one_card((Verb.MARK, MARKED)), board(1, lives=4), Move(Verb.STOP, "Аня")]
    card = ("фраза 1", ("Аня",))
    right = Results((("Аня", 4), ("Дима", 5)), 1, 2, ("Дима",), False, card, None, (), ("Дима",), (card,), ())
    assert judge([*ledger, Screen(1, Stage.OVER, results=right)]) is None
    for part in Results._fields:
        assert judge([*ledger, Screen(1, Stage.OVER, results=right._replace(**{part: "другое"}))])
