import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from bot import stats
from bot.games.never.cards import Occasion

SAMPLES = Path(__file__).parents[1] / "storage" / "samples"


def database(folder, schema, tally):
    path = folder / "igra.db"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript((SAMPLES / f"schema_{schema}.sql").read_text(encoding="utf-8"))
        connection.execute("DELETE FROM card_tally")
        connection.executemany(f"INSERT INTO card_tally VALUES ({','.join('?' * len(tally[0]))})", tally)
    return SimpleNamespace(database=path, decks=None)


def listed(report, heading):
    rows = report.partition(heading)[2].splitlines()[1:]
    end = next((number for number, row in enumerate(rows) if not row.startswith(" ")), len(rows))
    return [row.split(maxsplit=2) for row in rows[:end]]


async def test_stats_lists_cards_that_nobody_and_everybody_marks(tmp_path, decks):
    festive = decks.occasions[Occasion.WEDDING][0]
    answers_and_marks = {
        festive.id: (30, 0),
        "rare": (40, 2),
        "fair": (39, 2),
        "young": (29, 0),
        "common": (30, 27),
        "usual": (30, 26),
        "all": (50, 50),
    }
    tally = [(card, 9, 0, *counts) for card, counts in answers_and_marks.items()]
    settings = database(tmp_path, 3, [*tally, ("own:1", 9, 9, 99, 0), ("own:2", 9, 9, 99, 99)])
    report = await stats.report(settings, 0, top=5)
    assert listed(report, "nobody marks (up to 5% of 30 or more answers") == [
        ["2/40", "rare", "(no longer in the deck)"],
        ["0/30", festive.id, festive.text],
    ]
    assert [row[:2] for row in listed(report, "everybody marks")] == [["50/50", "all"], ["27/30", "common"]]
    assert "own:" not in report
    assert len(listed(await stats.report(settings, 0, top=1), "nobody marks")) == 1


async def test_stats_reads_schema_2_and_leaves_it_as_it_was(tmp_path, decks):
    card = decks.phrases[0]
    settings = database(tmp_path, 2, [(card.id, 4, 3)])
    before = settings.database.read_bytes()
    report = await stats.report(settings, 0, top=5)
    assert listed(report, "Most swapped") == [["3/4", card.id, card.text]]
    assert "No card with 30 or more answers is marked by nobody." in report
    assert settings.database.read_bytes() == before
