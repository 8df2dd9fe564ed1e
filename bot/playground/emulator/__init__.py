"""A strict Bot API emulator. It shares no code with the bot, so it cannot share the bot's mistakes."""

from .calls import Call
from .chats import Chat, PrivateChat
from .direct import DirectMessages
from .entities import Entity, utf16_length
from .faults import WRITES, BadGateway, Error, Fault, Flood, Hang, LostReply, Reset
from .groups import Group
from .keyboards import Button
from .messages import Message
from .presses import Answer, Press
from .telegram import Emulator
from .users import User
from .world import Event

__all__ = [
    "WRITES",
    "Answer",
    "BadGateway",
    "Button",
    "Call",
    "Chat",
    "DirectMessages",
    "Emulator",
    "Entity",
    "Error",
    "Event",
    "Fault",
    "Flood",
    "Group",
    "Hang",
    "LostReply",
    "Message",
    "Press",
    "PrivateChat",
    "Reset",
    "User",
    "utf16_length",
]
