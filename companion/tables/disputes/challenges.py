"""A challenge shows a disputed move or rule on both phones until it is corrected or closed.

Only its closer may end it alone. The closer is the challenger, or the winner of the toss if a coin was tossed.
"""

import secrets

from msgspec.structs import replace

from companion.engine.facts import Kind
from companion.engine.state import OTHER, SEATS, Seat
from companion.problems import Forbidden, Stale, Unknown
from companion.rulebook import entries
from companion.storage import stored_games
from companion.storage.records import Amend, Challenge, Proposal, Rewind, TableRecord
from companion.tables.change import TableChange, challenge_fact
from companion.tables.history import game_log


def open_challenge(
    change: TableChange, seat: Seat, entry: int | None, rule: str | None, *, for_both: bool = False
) -> None:
    if entry is not None:
        game_log.entry(change.db, change.table, entry)
    elif rule not in entries.rules():
        raise Unknown("There is no such rule.")
    current = change.record.challenge
    if current and (current.entry, current.rule) == (entry, rule):
        return
    if current:
        _require_closer(change, current)
        change.add_aside(seat, challenge_fact(Kind.CHALLENGE_ENDED, seat, current, "replaced"))
        _tell_the_challenger(change, seat, current)
    challenge = Challenge(
        secrets.token_hex(6),
        seat,
        entry,
        rule,
        toss=None if entry is None else _earlier_toss(change, entry),
        on_one_phone=for_both,
        earlier_proposals=tuple(proposal.id for proposal in change.record.proposals),
    )
    change.add_note(seat, challenge_fact(Kind.CHALLENGED, seat, challenge))
    change.update(challenge=challenge)


def _earlier_toss(change: TableChange, entry: int) -> Seat | None:
    """Return the winner of an earlier toss about this move, unless the move has been amended since.

    This stops a player from getting a second toss by challenging again.
    """
    moves = stored_games.move_seqs(change.db, change.record.id)
    notes = [seq for seq in range(change.last.seq, entry, -1) if seq not in moves]
    for batch in game_log.batches(notes):
        for seq, (first, *_) in zip(batch, stored_games.facts(change.db, change.record.id, batch), strict=True):
            if first.amount == entry and first.kind == Kind.AMENDED:
                return None
            if first.amount == entry and first.kind == Kind.COIN_TOSSED:
                swaps = sum(swap >= seq for swap in change.record.swapped_after)
                return OTHER[first.seat] if swaps % 2 else first.seat
    return None


def follow_repeated_move(change: TableChange) -> None:
    """Move the challenge to the new entry when the challenged move has been undone and made again."""
    challenge, made = change.record.challenge, change.head
    if challenge is None or challenge.entry is None:
        return
    was = game_log.entry(change.db, change.table, challenge.entry)
    same = (was.seat, bytes(was.move)) == (made.seat, bytes(made.move))
    if same and was.seq not in game_log.standing(change.db, change.table):
        change.update(challenge=replace(challenge, entry=made.seq))


def count_consent(change: TableChange, proposal: Proposal) -> None:
    """Let an accepted proposal close the challenge if the closer made it.

    A proposal that was waiting before the challenge counts only if it amends or undoes the challenged move.
    """
    challenge, terms = change.record.challenge, proposal.terms
    if challenge is None or proposal.by != challenge.closer:
        return
    amends_it = isinstance(terms, Amend) and terms.entry == challenge.entry
    undoes_it = isinstance(terms, Rewind) and terms.before == challenge.entry
    if amends_it or undoes_it or proposal.id not in challenge.earlier_proposals:
        change.closer_agrees = True


def let_stand(change: TableChange, seat: Seat) -> None:
    challenge = _current(change)
    _require_closer(change, challenge)
    change.add_note(seat, challenge_fact(Kind.LEFT_STANDING, seat, challenge))
    change.update(challenge=None)
    _tell_the_challenger(change, seat, challenge)


def refuse(change: TableChange, seat: Seat) -> None:
    """Record that the challenged player disagrees. The challenge stays open until it is dropped or decided."""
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


def speaks_for_closer(record: TableRecord, own: Seat) -> bool:
    """Tell whether the phone in this seat acts for the challenge's closer.

    A phone that began logging for both players without consent has no say over a challenge from the other phone.
    """
    challenge = record.challenge
    if challenge is None:
        return False
    return own == challenge.closer or (
        record.shared_by == own and (challenge.on_one_phone or not record.shared_unasked)
    )


def may_close(record: TableRecord, own: Seat, challenge: Challenge) -> bool:
    """Tell whether this seat may close the challenge. Anybody may if the closer's seat is empty."""
    return speaks_for_closer(record, own) or record.players[challenge.closer].device_id is None


def _require_closer(change: TableChange, challenge: Challenge) -> None:
    if change.closer_agrees or change.record.players[challenge.closer].device_id is None:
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
