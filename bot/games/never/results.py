"""What a finished match has to say for itself."""

from dataclasses import dataclass, replace

from bot.games.names import Person
from bot.games.never.cards import Card
from bot.games.never.state import Never, Phase, Played, Seat


@dataclass(frozen=True, slots=True)
class Results:
    counted: int
    drawn: int
    winners: tuple[Seat, ...] = ()
    lost_by_all: bool = False
    question: Played | None = None
    coldest: Played | None = None
    first_out: tuple[Seat, ...] = ()
    clean_sheets: tuple[Seat, ...] = ()


def sum_up(match: Never) -> Results:
    counted = match.counted
    drawn = len(match.history) + (match.card is not None)
    if not counted:
        return Results(0, drawn)
    most_lives = max((seat.lives for seat in match.in_play), default=0)
    first_exit = min((seat.out_on for seat in match.seats if seat.out_on), default=0)
    legible = [played for played in counted if played.text]
    question = max(legible, key=lambda played: played.marks, default=None)
    return Results(
        counted=len(counted),
        drawn=drawn,
        winners=tuple(seat for seat in match.in_play if seat.lives == most_lives),
        lost_by_all=not match.in_play,
        question=question if question and question.marks else None,
        coldest=next((played for played in legible if not played.marks), None),
        first_out=tuple(seat for seat in match.seats if seat.out_on == first_exit),
        clean_sheets=tuple(seat for seat in match.in_play if not seat.marks and not seat.late),
    )


def hide_answers(match: Never, person: Person) -> Never:
    """Someone who was removed has admissions here too."""
    match.require_phase(Phase.OVER)
    if not match.seat_of(person):
        match.require_player(person)
    return without_answers(match)


def without_answers(match: Never) -> Never:
    """Keeps the winners and each player's score, and of the cards only how many there were."""
    exits = sorted({seat.out_on for seat in match.seats if seat.out_on})
    seats = (
        replace(seat, out_on=exits.index(seat.out_on) + 1) if seat.out_on else seat for seat in match.seats
    )
    history = tuple(Played("", "", swapped=played.swapped) for played in match.history)
    blank = replace(match, seats=tuple(seats), history=history, card=match.card and Card("", ""))
    return replace(blank, extra=False, reshuffled=False, answers_hidden=True)
