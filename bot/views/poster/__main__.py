"""Draws one picture: its content as JSON on standard input, its caption and JPEG on standard output."""

import os
import sys

from bot.views.poster.order import caption_and_jpeg

if hasattr(os, "nice"):
    os.nice(10)
sys.stdout.buffer.write(caption_and_jpeg(sys.stdin.buffer.read()))
