"""A disputed move or rule, put on both phones until it is mended, or the one who may do so lets it stand."""

import secrets

from msgspec.structs import replace

from companion.engine.facts import Kind
from companion.engine.state import SEATS, Seat
from companion.problems import Forbidden, Stale, Unknown
from companion.rulebook import entries
from companion.storage.records import Challenge, TableRecord
from companion.tables import history
from companion.tables.change import TableChange, challenge_fact


def open_challenge(
    change: TableChange, seat: Seat, entry: int | None, rule: str | None, *, for_both: bool = False
) -> None:
    if entry is not None:
        history.entry(change.db, change.table, entry)
    elif rule not in entries.rules():
        raise Unknown("There is no such rule.")
    current = change.record.challenge
    if current and (current.entry, current.rule) == (entry, rule):
        return
    if current:
        _require_closer(change, seat, current, for_both=for_both)
        change.add_aside(seat, challenge_fact(Kind.CHALLENGE_ENDED, seat, current, "replaced"))
        _tell_the_challenger(change, seat, current)
    challenge = Challenge(secrets.token_hex(6), seat, entry, rule)
    change.add_note(seat, challenge_fact(Kind.CHALLENGED, seat, challenge))
    change.update(challenge=challenge)


def let_stand(change: TableChange, seat: Seat, *, for_both: bool = False) -> None:
    challenge = _current(change)
    _require_closer(change, seat, challenge, for_both=for_both)
    change.add_note(seat, challenge_fact(Kind.LEFT_STANDING, seat, challenge))
    change.update(challenge=None)
    _tell_the_challenger(change, seat, challenge)


def refuse(change: TableChange, seat: Seat) -> None:
    """The challenged player says no. The challenge stays open, for its maker to drop or to toss for."""
    challenge = _current(change)
    if challenge.by == seat:
        raise Forbidden("That is your own challenge.")
    if not challenge.refused:
        change.add_note(seat, challenge_fact(Kind.CHALLENGE_REFUSED, seat, challenge))
        change.update(challenge=replace(challenge, refused=True))


def toss_coin(change: TableChange, seat: Seat) -> None:
    challenge = _current(change)
    if challenge.toss:
        raise Stale("The coin has already been tossed for this.")
    winner = secrets.choice(SEATS)
    change.add_note(seat, challenge_fact(Kind.COIN_TOSSED, winner, challenge))
    change.update(challenge=replace(challenge, toss=winner))


def may_close(record: TableRecord, seat: Seat, challenge: Challenge) -> bool:
    """An empty seat can't hold a challenge open."""
    return seat == challenge.closer or record.players[challenge.closer].holder is None


def _require_closer(change: TableChange, seat: Seat, challenge: Challenge, *, for_both: bool) -> None:
    if for_both or may_close(change.record, seat, challenge):
        return
    if challenge.toss:
        raise Forbidden("The other player won the toss, so only they can close the open challenge.")
    raise Forbidden("Only the challenger can close the open challenge. You can stand by the move, or toss a coin.")


def _tell_the_challenger(change: TableChange, seat: Seat, challenge: Challenge) -> None:
    if challenge.by != seat and not change.record.shared_by:
        change.notify(challenge.by, "challenge_closed")


def _current(change: TableChange) -> Challenge:
    if change.record.challenge is None:
        raise Stale("That challenge is already settled.")
    return change.record.challenge
