"""Draws one poster: its content as JSON on standard input, its caption and JPEG on standard output."""

import os
import sys

from pydantic import TypeAdapter

from bot.views.poster.caption import poster_caption
from bot.views.poster.content import Poster
from bot.views.poster.draw import draw_poster

if hasattr(os, "nice"):
    os.nice(10)
poster = TypeAdapter(Poster).validate_json(sys.stdin.buffer.read())
sys.stdout.buffer.write(poster_caption(poster).encode() + draw_poster(poster))
