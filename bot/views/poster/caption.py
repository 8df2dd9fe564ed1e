"""The words under a picture: what its fonts could not draw."""

from collections.abc import Sequence

from bot.views.markup import lines, paged, plain, quoted, visible_length
from bot.views.poster.content import Poster
from bot.views.poster.lettering import lettering
from bot.views.poster.names import is_drawn_whole, labels

MOST_IN_CAPTION = 1024
_MORE = "…"


def poster_caption(poster: Poster) -> str:
    """HTML, and empty when the picture says it all."""
    rows = who_is_who([player.name for player in poster.players])
    if poster.question and not lettering(poster.question.text).is_whole:
        rows.insert(0, f"Вопрос вечера: {quoted(poster.question.text)}")
    return within_limit(rows)


def who_is_who(names: Sequence[str]) -> list[str]:
    return [
        f"{plain(label)} — это {plain(name)}"
        for name, label in zip(names, labels(names), strict=True)
        if not is_drawn_whole(name)
    ]


def within_limit(rows: Sequence[str]) -> str:
    room = MOST_IN_CAPTION - len(_MORE)
    shown = paged([row for row in rows if visible_length(row) < room], room)[0]
    return lines(*shown, _MORE if len(shown) < len(rows) else "")
