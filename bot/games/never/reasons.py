from enum import Enum, auto


class Reason(Enum):
    WRONG_SCREEN = auto()
    MATCH_OVER = auto()
    NOT_A_PLAYER = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    TOO_FEW = auto()
    NO_SUCH_SEAT = auto()
    NOT_YOUR_SEAT = auto()
    NO_FREE_SEAT = auto()
    SEAT_IS_OUT = auto()
    NO_WAY_BACK = auto()
    NOT_SEATED = auto()
    NO_SWAPS_LEFT = auto()
    TOO_SOON = auto()
    BARRED = auto()
    NOBODY_AWAITED = auto()
    ALREADY_REMINDED = auto()
    HAS_ANSWERED = auto()
    LEFT_THE_CHAT = auto()
