"""From a post's `picture` to what the drawing process answers."""

import json

from pydantic import TypeAdapter

from bot.views.poster.caption import poster_caption, story_caption
from bot.views.poster.content import Poster
from bot.views.poster.draw import draw_poster, draw_story
from bot.views.poster.story_content import KIND, StoryPicture


def caption_and_jpeg(content: bytes) -> bytes:
    if json.loads(content).get("kind") == KIND:
        story = TypeAdapter(StoryPicture).validate_json(content)
        return story_caption(story).encode() + draw_story(story)
    poster = TypeAdapter(Poster).validate_json(content)
    return poster_caption(poster).encode() + draw_poster(poster)
