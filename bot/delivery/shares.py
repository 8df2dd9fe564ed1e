"""Who shares a chat's budget: each table in use keeps a reserve of calls that no other can spend.

All the tables that one person keeps going alone count as one, or opening more would earn more. A channel
is nobody's company, since any member may write as one.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Payer(NamedTuple):
    """What a call is charged to: a game at a table or, for what is no part of a game, a person."""

    topic: int = 0
    game: str = ""
    person: int = 0


class Party(NamedTuple):
    payers: frozenset[Payer]
    reserve: int


class Share(NamedTuple):
    """The budget as one party sees it."""

    own: Party
    others: Collection[Party] = ()
    # What notices, and a person with the chat to themselves, leave for a table that has yet to ask.
    left_for_newcomers: int = 0


class _Claim(NamedTuple):
    weight: int
    most: int


_COMPANY, _ONE_PERSON, _RESTING = _Claim(7, 14), _Claim(2, 9), _Claim(1, 2)
RESERVED_IN_ALL = 18
# Stands for all channels and anonymous admins together.
_ANY_CHANNEL = -1
LEFT_FOR_NEWCOMERS = 3
ACTIVE_FOR, TOGETHER_WITHIN, RESTING_FOR = 60.0, 120.0, 600.0


@dataclass(slots=True)
class _Use:
    at: float
    is_live: bool = False
    has_channel: bool = False
    # The last two people to act there, and when.
    people: dict[int, float] = field(default_factory=dict)


class Shares:
    __slots__ = ("_uses",)

    def __init__(self) -> None:
        self._uses: dict[Payer, _Use] = {}

    def note_use(self, payer: Payer, person: int, now: float, *, is_live: bool | None = None) -> None:
        use = self._uses.get(payer) or self._uses.setdefault(payer, _Use(now))
        use.at = now
        if is_live is not None:
            use.is_live = is_live
        if person < 0:
            use.has_channel = True
        elif person:
            use.people.pop(person, None)
            use.people[person] = now
            if len(use.people) > 2:
                del use.people[next(iter(use.people))]

    def divide(self, waiting: Collection[Payer], now: float) -> dict[Payer, Party]:
        """The party of everyone who has a claim. Notices give none."""
        payers: dict[Payer, set[Payer]] = {}
        claims: dict[Payer, _Claim] = {}
        for payer in {*self._uses, *waiting}:
            use = self._uses.get(payer) or _Use(now)
            person = _sole_user(use)
            head = Payer(person=person) if person else payer
            payers.setdefault(head, {head}).add(payer)
            if payer in waiting or (use.is_live and use.at > now - ACTIVE_FOR):
                claims[head] = _ONE_PERSON if head.person else _COMPANY
            elif use.is_live and use.at > now - RESTING_FOR:
                claims.setdefault(head, _RESTING)
        parties = (
            Party(frozenset(payers[head]), _reserve(claim, claims.values())) for head, claim in claims.items()
        )
        return {payer: party for party in parties for payer in party.payers}

    def tidy(self, now: float) -> bool:
        """Returns whether no table is in use any more."""
        self._uses = {
            payer: use
            for payer, use in self._uses.items()
            if use.at > now - (RESTING_FOR if use.is_live else ACTIVE_FOR)
        }
        return not self._uses


def _reserve(claim: _Claim, claims: Collection[_Claim]) -> int:
    """However many claim beside the companies, together they weigh no more than one person."""
    companies = sum(each.weight for each in claims if each == _COMPANY)
    rest = sum(each.weight for each in claims) - companies
    weight_of_rest = min(rest, _ONE_PERSON.weight)
    weight = claim.weight if claim == _COMPANY else weight_of_rest * claim.weight / rest
    return min(claim.most, int(RESERVED_IN_ALL * weight / (companies + weight_of_rest)))


def _sole_user(use: _Use) -> int:
    people = [person for person, at in use.people.items() if at > use.at - TOGETHER_WITHIN]
    if not people and use.has_channel:
        return _ANY_CHANNEL
    return people[0] if len(people) == 1 else 0


def share_of(payer: Payer, parties: Mapping[Payer, Party]) -> Share:
    own = parties.get(payer) or Party(frozenset({payer}), 0)
    others = {*parties.values()} - {own}
    is_alone = not others and any(each.person for each in own.payers)
    return Share(own, others, LEFT_FOR_NEWCOMERS if is_alone or not own.reserve else 0)
