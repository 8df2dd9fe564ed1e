"""Draws one poster: its content as JSON on standard input, the picture on standard output."""

import os
import sys

from pydantic import TypeAdapter

from bot.views.poster.content import Poster
from bot.views.poster.draw import draw_poster

if hasattr(os, "nice"):
    os.nice(10)
sys.stdout.buffer.write(draw_poster(TypeAdapter(Poster).validate_json(sys.stdin.buffer.read())))
