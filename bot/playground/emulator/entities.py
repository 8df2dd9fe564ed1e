"""Message entities, and the ones that Telegram finds by itself in any text."""

import re
from typing import NamedTuple

from .errors import Json


class Entity(NamedTuple):
    """A formatted span. Offset and length are in UTF-16 units."""

    type: str
    offset: int
    length: int
    url: str | None = None
    user: Json | None = None

    @property
    def end(self) -> int:
        return self.offset + self.length

    def to_json(self) -> Json:
        body: Json = {"offset": self.offset, "length": self.length, "type": self.type}
        if self.url is not None:
            body["url"] = self.url
        if self.user is not None:
            body["user"] = self.user
        return body

    def cut_from(self, text: str) -> str:
        units = text.encode("utf-16-le", "surrogatepass")
        return units[2 * self.offset : 2 * self.end].decode("utf-16-le", "surrogatepass")


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


_TOP_LEVEL = "[a-z]{2}|com|org|net|edu|gov|info|biz|app|dev|xyz|pro|top|site|online|shop|club|рф|рус"
_DOMAIN = rf"(?:[\w-]+\.)+(?i:{_TOP_LEVEL})(?!\w)"
_PATH = r"""[^\s<>"«»]*[^\s<>"«».,:;!?')]"""
_LINK = re.compile(
    rf"(?P<email>(?<![\w.+-])[A-Za-z0-9_.+-]+@{_DOMAIN})"
    rf"|(?P<url>(?<!\w)(?i:https?|tg)://{_PATH}|(?<![\w@.-]){_DOMAIN}(?::\d+)?(?:/{_PATH})?)"
    r"|(?P<mention>(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w))"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
    r"|(?P<hashtag>(?<!\w)#\d*[^\W\d]\w*)"
    r"|(?P<cashtag>(?<![\w$])\$[A-Z]{1,8}(?![\w$]))"
)
_MAY_HOLD_LINK = re.compile(r"[@/#$.]\w")
_NEVER_LINKED_INSIDE = {"code", "pre", "text_link", "text_mention"}


def with_links(text: str, formatting: list[Entity]) -> tuple[Entity, ...]:
    """Add @names, /commands, #tags and addresses; outer entities come before inner ones."""
    entities = list(formatting)
    if _MAY_HOLD_LINK.search(text):
        shields = [entity for entity in formatting if entity.type in _NEVER_LINKED_INSIDE]
        for found in _LINK.finditer(text):
            link = Entity(str(found.lastgroup), utf16_length(text[: found.start()]), utf16_length(found[0]))
            if not any(link.offset < shield.end and shield.offset < link.end for shield in shields):
                entities.append(link)
    return tuple(sorted(entities, key=lambda entity: (entity.offset, -entity.length)))
