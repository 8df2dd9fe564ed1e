"""Message entities, and the ones that Telegram finds by itself in any text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .errors import Json
from .links import find_links
from .users import User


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


_NEVER_LINKED_INSIDE = {"code", "pre", "text_link", "text_mention"}


def with_links(text: str, formatting: list[Entity]) -> tuple[Entity, ...]:
    """Add @names, /commands, #tags, addresses and numbers; outer entities come before inner ones."""
    entities = list(formatting)
    taken = [entity for entity in formatting if entity.type in _NEVER_LINKED_INSIDE]
    for kind, start, end in find_links(text):
        link = _span(kind, text, start, end)
        if not any(link.offset < other.end and other.offset < link.end for other in taken):
            entities.append(link)
            taken.append(link)
    return tuple(sorted(entities, key=lambda entity: (entity.offset, -entity.length)))


def text_mentions(text: str, users: Mapping[str, User]) -> list[Entity]:
    """A mention wherever a key occurs; of two keys that start together, the longer counts."""
    names = "|".join(map(re.escape, sorted(users, key=len, reverse=True)))
    return [
        _span("text_mention", text, *found.span())._replace(user=users[found[0]].to_json())
        for found in (re.finditer(names, text) if names else ())
    ]


def _span(kind: str, text: str, start: int, end: int) -> Entity:
    return Entity(kind, utf16_length(text[:start]), utf16_length(text[start:end]))
