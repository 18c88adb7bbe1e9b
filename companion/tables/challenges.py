"""A disputed move or rule, put on both phones until it is left standing, rewound or played past."""

import secrets

from msgspec.structs import replace

from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import SEATS, Seat
from companion.problems import Stale, Unknown
from companion.rulebook import entries
from companion.storage.records import Challenge
from companion.tables import history
from companion.tables.change import Change


def open_challenge(change: Change, seat: Seat, entry: int | None, rule: str | None) -> None:
    if entry is not None:
        history.entry(change.db, change.table, entry)
    elif rule not in entries.rules():
        raise Unknown("There is no such rule.")
    current = change.record.challenge
    if not current or (current.entry, current.rule) != (entry, rule):
        change.amend(challenge=Challenge(secrets.token_hex(6), seat, entry, rule))


def let_stand(change: Change, seat: Seat) -> None:
    change.add_note(seat, _fact(Kind.LEFT_STANDING, seat, _current(change)))
    change.amend(challenge=None)


def toss_coin(change: Change, seat: Seat) -> None:
    challenge = _current(change)
    if challenge.toss:
        raise Stale("The coin has already been tossed for this.")
    winner = secrets.choice(SEATS)
    change.add_note(seat, _fact(Kind.COIN_TOSSED, winner, challenge))
    change.amend(challenge=replace(challenge, toss=winner))


def _current(change: Change) -> Challenge:
    if change.record.challenge is None:
        raise Stale("That challenge is already settled.")
    return change.record.challenge


def _fact(kind: Kind, seat: Seat, challenge: Challenge) -> Fact:
    return Fact(kind, Rule(challenge.rule or Rule.AGREEMENTS), seat, amount=challenge.entry or 0)
