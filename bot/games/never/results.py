"""What a finished match has to say for itself."""

from dataclasses import dataclass

from bot.games.never.state import Never, Played, Seat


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
    ever_marked = {seat_id for played in counted for seat_id in played.marked}
    question = max(counted, key=lambda played: len(played.marked))
    return Results(
        counted=len(counted),
        drawn=drawn,
        winners=tuple(seat for seat in match.in_play if seat.lives == most_lives),
        lost_by_all=not match.in_play,
        question=question if question.marked else None,
        coldest=next((played for played in counted if not played.marked), None),
        first_out=tuple(seat for seat in match.seats if seat.out_on == first_exit),
        clean_sheets=tuple(seat for seat in match.in_play if seat.id not in ever_marked),
    )
