from enum import Enum, auto


class Reason(Enum):
    WRONG_SCREEN = auto()
    NOT_A_PARTICIPANT = auto()
    FOR_A_HERO = auto()
    FOR_THE_OTHER_HERO = auto()
    FOR_THE_NARRATOR = auto()
    ALREADY_IN_ROLE = auto()
    HEROES_TAKEN = auto()
    NARRATOR_TAKEN = auto()
    TOO_FEW = auto()
    ALREADY_ASIDE = auto()
    ALREADY_IN_SCENE = auto()
    NOTHING_SECRET = auto()
    COLLAPSED = auto()
    NO_LIFE_DICE = auto()
    NO_DICE_ADDED = auto()
    EMPTY_POOL = auto()
    POOL_NOT_EMPTY = auto()
    HANDS_FULL = auto()
    ALREADY_CALLED = auto()
