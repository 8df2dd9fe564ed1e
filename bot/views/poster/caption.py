"""The words under a picture: what its fonts could not draw."""

from collections.abc import Sequence

from bot.views.markup import lines, paged, plain, quoted, visible_length
from bot.views.poster.content import Poster
from bot.views.poster.lettering import lettering
from bot.views.poster.names import is_drawn_whole, labels
from bot.views.poster.story_content import StoryPicture

MOST_IN_CAPTION = 1024
_MORE = "…"


def poster_caption(poster: Poster) -> str:
    """HTML, and empty when the picture says it all."""
    rows = who_is_who([player.name for player in poster.players])
    if poster.question and not lettering(poster.question.text).is_whole:
        rows.insert(0, f"Вопрос вечера: {quoted(poster.question.text)}")
    return within_limit(rows)


def story_caption(story: StoryPicture) -> str:
    names = [hero.name for hero in story.heroes]
    rows = who_is_who(names, "Герой")
    rows += [
        f"{plain(label)} — играет {plain(hero.player)}"
        for hero, label in zip(story.heroes, labels(names, "Герой"), strict=True)
        if not lettering(hero.player).is_whole
    ]
    written = [(f"Сцена {scene.number}", line.text) for scene in story.scenes for line in scene.lines]
    written += [("Эпилог", each.answer) for each in story.epilogue]
    rows += [f"{where}: {quoted(text)}" for where, text in written if not lettering(text).is_whole]
    return within_limit(rows)


def who_is_who(names: Sequence[str], nameless: str = "Игрок") -> list[str]:
    return [
        f"{plain(label)} — это {plain(name)}"
        for name, label in zip(names, labels(names, nameless), strict=True)
        if not is_drawn_whole(name)
    ]


def within_limit(rows: Sequence[str]) -> str:
    room = MOST_IN_CAPTION - len(_MORE)
    shown = paged([row for row in rows if visible_length(row) < room], room)[0]
    return lines(*shown, _MORE if len(shown) < len(rows) else "")
