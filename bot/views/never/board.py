"""The board: the card, what the last one cost, and the rules drawer."""

from bot.decks.loader import OPENING
from bot.games.never.state import SET_UP, Never, Played
from bot.keyboards import never as keyboards
from bot.keyboards.callback import Buttons
from bot.views.markup import lines, mention, paragraphs, plain, quoted
from bot.views.names import few
from bot.views.never import lobby, rules
from bot.views.never.company import Company
from bot.views.never.tiles import tiles
from bot.views.russian import agreeing, listed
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
        _drawer(match, company) if match.drawer_open else _last_card(match, company),
        lines(
            _RESHUFFLED if match.reshuffled else "",
            _changes(match, company),
            "" if match.drawer_open else _unheard(match, company),
            _answers(match, company),
        ),
    )
    crosses = company.on_crosses() if match.removing or match.unheard else {}
    keyboard = keyboards.board(button, match, {}, crosses, tiles(match, company))
    return Screen(text, keyboard, follows_chat=True, loud=match.loud)


def _drawer(match: Never, company: Company) -> str:
    if match.confirming:
        return f"<b>{company.html(match.confirming)} выходит?</b> Останется один игрок, и партия закончится."
    return "<b>Кого убрать из игры?</b>" if match.removing else f"<blockquote>{rules.BRIEF}</blockquote>"


def _answers(match: Never, company: Company) -> str:
    if not match.at_a_distance or not match.answered[1]:
        return ""
    so_far = "Ответили {} из {}".format(*match.answered)
    awaited = [company.labels[seat.id] for seat in match.awaited]
    return f"{so_far}. Ждём: {few(awaited, MOST_LOSSES_SPELLED_OUT)}" if match.slow and awaited else so_far


def _unheard(match: Never, company: Company) -> str:
    if not (seats := match.unheard):
        return ""
    names = few([company.labels[seat.id] for seat in seats], 3)
    return f"💤 {names} {agreeing(seats, 'молчит', 'молчат')}. Убрать?"


def in_the_audience(played: Played) -> str:
    return f"В зале: было у {played.audience}" if played.audience else ""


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
    return f"{text} {in_the_audience(last)}." if last.audience else text


def _changes(match: Never, company: Company) -> str:
    """A removal stays up for one more card, so that a quick count cannot hide who did it."""
    removals = [each for each in match.changes if each.by and each.step >= match.step - 1]
    recent = [each for each in match.changes if not each.by and each.step >= match.step - match.over]
    shown = [f"🚪 {names} вне игры — так решает {by}." for names, by in company.by_remover(removals)]
    for entered, *verbs in (
        (False, "выходит из игры", "выходят из игры"),
        (True, "входит в игру", "входят в игру"),
    ):
        if people := [company.who_changed(each) for each in recent if each.entered == entered]:
            shown.append(f"👋 {few(people, 3)} {agreeing(people, *verbs)}.")
    return lines(*shown)


def reminder(match: Never) -> Screen:
    company = Company(match)
    people = [mention(seat.user, company.html(seat.id)) for seat in match.awaited if seat.user]
    return Screen(f"{listed(people)}, ждём вашего ответа: было или не было?")
