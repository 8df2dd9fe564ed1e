"""Draws avatar.jpg beside this file, in the poster's colours and shapes: `python deploy/avatar.py`."""

from pathlib import Path

from bot.views.poster.draw import paint
from bot.views.poster.fonts import Font, Weight
from bot.views.poster.ornaments import sparkle, tilted_card
from bot.views.poster.scene import CORAL, GOLD, LILAC, MINT, PAPER, RED, WIDTH, Block, Box, Text

# Telegram crops to a circle, so everything stays within 500 pixels of the middle.
CARD = Box(290, 215, 500, 650)
ITEMS = [
    tilted_card(CARD._replace(left=235, top=230), 70, -15, LILAC),
    tilted_card(CARD._replace(left=340, top=230), 70, 13, CORAL),
    tilted_card(CARD, 70, 0, PAPER),
    Text("И", Font(Weight.BLACK, 540), RED, CARD._replace(top=CARD.top + 12), align=0.5),
    sparkle(775, 245, 135, GOLD),
    sparkle(125, 640, 52, MINT),
]

if __name__ == "__main__":
    Path(__file__).with_name("avatar.jpg").write_bytes(paint(Block(list(ITEMS), WIDTH)))
