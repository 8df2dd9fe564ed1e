"""The board: the card, what the last one cost, and the rules drawer."""

from bot.decks.loader import OPENING
from bot.games.never.state import SET_UP, Never
from bot.keyboards import never as keyboards
from bot.keyboards.callback import Buttons
from bot.views.markup import lines, paragraphs, plain, quoted
from bot.views.names import Label
from bot.views.never import lobby, rules
from bot.views.never.company import Company
from bot.views.russian import agreeing
from bot.views.screen import Screen

_FIRST_CARD = "Было такое? Жмите свою табличку. Когда все ответят — «Засчитать»."
# With more, the line is cut short, or a full table would not fit one phone screen.
MOST_LOSSES_SPELLED_OUT = 5
_SHORT_NAME = 5.5
_RESHUFFLED = "🔀 Новые фразы кончились — перемешиваем колоду."


def ending(text: str) -> str:
    """A phrase without the opening that all of them share."""
    return f"…не {text.removeprefix(OPENING)}"


def panel(button: Buttons, match: Never) -> Screen:
    if match.phase in SET_UP:
        return lobby.screen(button, match)
    company = Company(match)
    if match.over or match.card is None:
        return Screen(lines(_changes(match, company), "<i>Партия окончена, итоги ниже.</i>"))
    text = paragraphs(
        f"Карта {len(match.counted) + 1} · {keyboards.LEVELS[match.level]}",
        f"<b>{plain(match.card.text)}</b>",
        # The drawer takes the last card's place, or ten tiles would push the phrase off a phone.
        _drawer(match) if match.drawer_open else _last_card(match, company),
        lines(
            _RESHUFFLED if match.reshuffled else "",
            _changes(match, company),
            "Ответили {} из {}".format(*match.answered) if match.at_a_distance and match.answered[1] else "",
        ),
    )
    return Screen(
        text,
        keyboards.board(button, match, company.on_tiles(), company.on_crosses() if match.removing else {}),
        follows_chat=True,
    )


def _drawer(match: Never) -> str:
    return "<b>Кого убрать из игры?</b>" if match.removing else f"<blockquote>{rules.BRIEF}</blockquote>"


def _last_card(match: Never, company: Company) -> str:
    if not match.history:
        return f"<i>{_FIRST_CARD}</i>"
    last = match.history[-1]
    if last.swapped:
        return "<i>Карту заменили. Жизни на месте.</i>"
    if len(last.marked) > MOST_LOSSES_SPELLED_OUT:
        names = ", ".join(plain(company.labels[seat_id].within(_SHORT_NAME)) for seat_id in last.marked)
        text = f"<i>Прошлая карта:</i> по −1 — {names}."
    else:
        losses = ", ".join(f"{company.html(seat_id)}\N{NO-BREAK SPACE}−1" for seat_id in last.marked)
        text = f"<i>Прошлая карта, {quoted(ending(last.text))}:</i> {losses or 'ни у кого не было'}."
    if out := [seat for seat in match.seats if seat.out_on == len(match.counted)]:
        text += f" {company.listed(out)} {agreeing(out, 'выбывает', 'выбывают')}."
    return text


def _changes(match: Never, company: Company) -> str:
    """A removal stays up for one more card, so that a quick count cannot hide who did it."""
    shown = []
    for change in match.changes:
        name = company.html(change.seat)
        if change.by and change.step >= match.step - 1:
            remover = match.seat_of(change.by)
            by = company.html(remover.id) if remover else Label(change.by.name).html
            shown.append(f"🚪 {name} вне игры — так решает {by}.")
        elif change.step >= match.step - match.over:
            shown.append(f"👋 {name} {'входит в игру' if change.entered else 'выходит из игры'}.")
    return lines(*shown)
