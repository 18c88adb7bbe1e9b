"""One seat proposes terms, and the other accepts or declines them.

A waiting proposal never blocks play, and the players are told when one is declined, withdrawn or overtaken.
"""

import secrets
from collections.abc import Callable
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from companion.engine import taking_a_count, turns
from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import OTHER, Seat
from companion.problems import Forbidden, Malformed, OverLimit, Stale, Unknown
from companion.storage import records
from companion.storage.database import Database
from companion.storage.records import Proposal, TableRecord, Terms
from companion.tables import commands, new_table
from companion.tables.change import MAX_ENTRIES, TableChange
from companion.tables.disputes import amending, challenges
from companion.tables.history import amendments_in_force, replaying, rewinding, taking_back
from companion.tables.history.replaying import Replay, ReplayFailed
from companion.tables.live_table import Table
from companion.tables.registry import TableRegistry
from companion.tables.seating import seats, shared_phone

MAX_HOUSE_RULES = 20
MAX_PROPOSALS_A_SEAT = 10
_TURNS_A_NOTICE_STAYS = 2

CarryOut = Callable[[], None]


class Sender(NamedTuple):
    own: Seat
    seat: Seat  # The sender acts for this seat, which differs from `own` only on a shared phone.
    for_both: bool = False
    has_access: bool = True  # The sender belongs to the group and knows any password.
    must_ask: bool = False  # The terms take effect only if the other seat accepts them.


def decides_alone(record: TableRecord, sender: Sender, terms: Terms) -> bool:
    """Tell whether the sender needs no consent, as is usual on a phone that logs for both players.

    Such a phone can't impose a draw, a rematch or a swap on a player who never agreed to share it.
    """
    if not sender.for_both or sender.must_ask:
        return False
    if isinstance(terms, records.Rematch) and not sender.has_access:
        return False
    return not (record.shared_unasked and isinstance(terms, records.CallDraw | records.Rematch | records.SwapSeats))


def is_agreed(record: TableRecord, sender: Sender, terms: Terms) -> bool:
    """Tell whether the other seat has proposed the same terms, or the sender decides alone."""
    asked = any(waiting.by != sender.own and waiting.terms == terms for waiting in record.proposals)
    return asked or decides_alone(record, sender, terms)


def propose(change: TableChange, sender: Sender, terms: Terms, replay: Replay | None) -> None:
    record = change.record
    seat = sender.seat if decides_alone(record, sender, terms) else sender.own
    agreed = is_agreed(record, sender, terms)
    if isinstance(terms, records.SharePhone) and sender.for_both:
        change.update(layout=terms.layout)
        return
    carry_out = _prepare(change, seat, terms, replay, agreed=agreed)
    _drop_notices_about(change, terms)
    if agreed or (not sender.must_ask and _needs_no_consent(change, seat, terms)):
        same = [waiting for waiting in record.proposals if waiting.terms == terms]
        for waiting in same:
            challenges.count_consent(change, waiting)
        _remove(change, *same)
        carry_out()
        return
    if isinstance(terms, records.Rematch) and sender.for_both and seats.free_seat(record):
        raise Forbidden(
            "A rematch opens a new table, which this phone may not do alone. Log in, or join the group, first."
        )
    own = [waiting for waiting in record.proposals if waiting.by == seat]
    _remove(change, *(waiting for waiting in own if waiting.terms == terms))
    own = [waiting for waiting in own if waiting.terms != terms]
    for waiting in own:
        if _subject(waiting.terms) == _subject(terms):
            _lapse(change, waiting)
    if sum(waiting.by == seat for waiting in change.record.proposals) >= MAX_PROPOSALS_A_SEAT:
        raise OverLimit("%(limit)s of your requests are waiting. Withdraw one first.", limit=MAX_PROPOSALS_A_SEAT)
    change.update(proposals=(*change.record.proposals, Proposal(secrets.token_hex(6), seat, terms)))


def find(record: TableRecord, proposal_id: str) -> Proposal | None:
    return next((proposal for proposal in record.proposals if proposal.id == proposal_id), None)


def may_accept(record: TableRecord, sender: Sender, proposal: Proposal) -> bool:
    return proposal.by != sender.own or decides_alone(record, sender, proposal.terms)


def answer(change: TableChange, sender: Sender, proposal_id: str, accept: bool, replay: Replay | None) -> None:
    record = change.record
    proposal = find(record, proposal_id)
    if proposal is None:
        raise Stale("That request is no longer open.")
    if accept and not may_accept(record, sender, proposal):
        raise Forbidden("Only the other player can accept this.")
    _remove(change, proposal)
    if accept:
        _drop_notices_about(change, proposal.terms)
        challenges.count_consent(change, proposal)
        _prepare(change, proposal.by, proposal.terms, replay, agreed=True)()
    elif proposal.by == sender.own:
        change.notify(OTHER[sender.own], "withdrawn", proposal.terms)
    else:
        change.notify(proposal.by, "declined", proposal.terms)
        if isinstance(proposal.terms, records.Rewind) and change.last.seq < MAX_ENTRIES - 1:
            declined = Fact(Kind.REWIND_DECLINED, Rule.AGREEMENTS, sender.own, amount=proposal.terms.before)
            change.add_note(sender.own, declined)
        challenged = record.challenge and record.challenge.by == proposal.by
        if challenged and isinstance(proposal.terms, records.Rewind | records.Amend):
            challenges.refuse(change, sender.own)


def to_replay(
    db: Database, table: Table, sender: Sender, command: commands.Propose | commands.AnswerProposal | commands.Undo
) -> tuple[records.Amend | records.Rewind | None, bool]:
    """Return the terms to replay for this command, if there are any, and whether they take effect at once."""
    record = table.record
    terms: Terms
    if isinstance(command, commands.Undo):
        if not sender.for_both:
            return None, False
        terms, agreed = records.Rewind(rewinding.next_to_undo(db, table, rewinds_too=True).seq), True
    elif isinstance(command, commands.Propose):
        terms, agreed = command.terms, is_agreed(record, sender, command.terms)
    elif command.accept and (asked := find(record, command.proposal)) and may_accept(record, sender, asked):
        terms, agreed = asked.terms, True
    else:
        return None, False
    return terms_needing_replay(db, table, terms), agreed


def terms_needing_replay(db: Database, table: Table, terms: Terms) -> records.Amend | records.Rewind | None:
    """Return the terms if carrying them out needs a replay, and otherwise None."""
    if isinstance(terms, records.Rewind):
        return terms if taking_back.needs_replay(db, table, terms.before) else None
    return terms if isinstance(terms, records.Amend) else None


def prepare_undo(change: TableChange, seat: Seat, before: int, replay: Replay | None, *, agreed: bool) -> CarryOut:
    """Return a function that undoes the entry `before`, or raise if that entry can't be undone."""
    return _prepare(change, seat, records.Rewind(before), replay, agreed=agreed)


def lapse_unreplayable(registry: TableRegistry, table: Table) -> None:
    """After an amendment, end the waiting proposals whose replay fails.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    db = registry.db.within(table.record.group)
    for proposal in table.record.proposals:
        if terms := terms_needing_replay(db, table, proposal.terms):
            try:
                replaying.replay(db, table, terms)
            except (ReplayFailed, Stale, Malformed, Unknown):
                with registry.changing(table) as change:
                    if proposal in change.record.proposals:
                        _lapse(change, proposal)


def lapse_overtaken(change: TableChange) -> None:
    """After a command, end the proposals that it has made pointless, and drop old notices."""
    for proposal in change.record.proposals:
        if proposal in change.table.record.proposals and _is_overtaken(change, proposal):
            _lapse(change, proposal)
    notices = change.record.notices
    fresh = tuple(notice for notice in notices if change.state.turn <= notice.turn + _TURNS_A_NOTICE_STAYS)
    if fresh != notices:
        change.update(notices=fresh)


def dismiss(change: TableChange, sender: Sender) -> None:
    change.update(notices=tuple(notice for notice in change.record.notices if notice.to != sender.own))


def _is_overtaken(change: TableChange, proposal: Proposal) -> bool:
    record, table, terms = change.record, change.table, proposal.terms
    asker = record.players[proposal.by].device_id
    if record.rematch != table.record.rematch or asker != table.record.players[proposal.by].device_id:
        return True
    amended = change.last.revisions != table.last.revisions
    match terms:
        case records.Amend():
            return not amended and _misses_its_moves(change, terms, terms.entry)
        case records.Rewind() if (
            terms.before in amendments_in_force.load(change.db, record.id, table.last.revisions).in_force
        ):
            return not amended and _misses_its_moves(change, terms, 0)
        case records.Rewind() | records.CallDraw() | records.TakeCount():
            return amended or change.head.seq != table.head.seq
        case records.Rematch():
            return change.state.phase != "over"
        case records.SetOption():
            was, now = (getattr(state.options, terms.option) for state in (table.state, change.state))
            return bool(was != now == terms.value)
        case records.LimitTurns():
            return record.turn_limit != table.record.turn_limit
        case records.SharePhone():
            return record.shared_by not in (None, table.record.shared_by)
        case _:
            return False


def _misses_its_moves(change: TableChange, terms: records.Amend | records.Rewind, entry: int) -> bool:
    """Tell whether a move or an undo has changed the moves that the terms refer to.

    After an amendment, `lapse_unreplayable` decides instead.
    """
    if change.head.seq == change.table.head.seq:
        return False
    # Terms with a `rewind_to` would drop different moves from those that were proposed.
    return bool(terms.rewind_to) or change.head.seq < max((entry, *terms.drop))


def _subject(terms: Terms) -> object:
    """Return what the terms are about. A seat's new proposal replaces its earlier one on the same subject."""
    match terms:
        case records.SetOption():
            return terms.option
        case records.Amend():
            return terms.entry
        case records.Rewind():
            return records.Rewind(terms.before)
        case records.LimitTurns() | records.SharePhone() | records.TakeCount():
            return type(terms)
        case _:
            return terms


def _drop_notices_about(change: TableChange, terms: Terms) -> None:
    """Drop notices of earlier proposals on this subject, which a player would mistake for the answer to this one."""
    notices = change.record.notices
    others = tuple(notice for notice in notices if not notice.terms or _subject(notice.terms) != _subject(terms))
    if others != notices:
        change.update(notices=others)


def _remove(change: TableChange, *ended: Proposal) -> None:
    if ended:
        change.update(proposals=tuple(proposal for proposal in change.record.proposals if proposal not in ended))


def _lapse(change: TableChange, proposal: Proposal) -> None:
    _remove(change, proposal)
    if change.record.players[proposal.by].device_id is None:
        change.notify(OTHER[proposal.by], "withdrawn", proposal.terms)
    else:
        change.notify(proposal.by, "overtaken", proposal.terms)


def _needs_no_consent(change: TableChange, seat: Seat, terms: Terms) -> bool:
    match terms:
        case records.SharePhone():
            # A disconnected phone can't agree. Its owner can take the seat back in one tap.
            return OTHER[seat] not in change.table.connected()
        case records.Rewind():
            ended_in_their_absence = change.state.phase == "over" and seats.missed_the_end(change.record, seat)
            # Both players agreed to the amendment that ended the game, so neither may undo that end alone.
            agreed_end = change.state.phase == "over" and _amended_since_head(change)
            alone = ended_in_their_absence or (rewinding.may_undo_alone(change.head, seat) and not agreed_end)
            return terms.before == change.head.seq and alone
        case records.SwapSeats():
            return change.record.players[OTHER[seat]].device_id is None
        case records.Amend():
            return False
        case _:
            return change.state.phase == "setup"


def _amended_since_head(change: TableChange) -> bool:
    return rewinding.next_to_undo(change.db, change.table, rewinds_too=False).seq != change.head.seq


def _prepare(change: TableChange, seat: Seat, terms: Terms, replay: Replay | None, *, agreed: bool) -> CarryOut:
    """Return a function that carries the terms out, or raise if they can't be met at present."""
    match terms:
        case records.Rewind() if not terms_needing_replay(change.db, change.table, terms):
            plan = rewinding.plan_rewind(change.db, change.table, terms.before)
            if terms.drop or terms.rewind_to is not None:
                raise Malformed("Only later moves that still stand can be dropped.")
            return lambda: rewinding.go_back(change, seat, plan)
        case records.Amend() | records.Rewind():
            rewinding.require_open(change.record)
            return lambda: amending.carry_out(change, seat, terms, replay)
        case records.SetOption():
            state = replace(change.state, options=change.state.options.changed({terms.option: terms.value}))
            return lambda: change.add_note(seat, turns.option_fact(seat, terms.option, terms.value), state)
        case records.AddHouseRule() | records.DropHouseRule():
            return _house_rule(change, seat, terms)
        case records.LimitTurns():
            fact = Fact(Kind.TURN_LIMIT_SET, Rule.AGREEMENTS, seat, amount=terms.seconds)
            return lambda: _note(change, fact, turn_limit=terms.seconds)
        case records.CallDraw():
            drawn = replaying.agreed_draw(change.state, seat)
            return lambda: change.add_move(seat, drawn.facts, drawn.state)
        case records.TakeCount():
            return _take_count(change, seat, terms)
        case records.Rematch():
            if change.state.phase != "over":
                raise Stale("A rematch can begin once this game is over.")
            return lambda: None if change.record.rematch else new_table.open_rematch(change)
        case records.SharePhone():
            return lambda: shared_phone.begin(change, seat, terms.layout, agreed=agreed)
        case records.SwapSeats():
            return lambda: seats.swap(change)
        case _:
            assert_never(terms)


def _take_count(change: TableChange, seat: Seat, terms: records.TakeCount) -> CarryOut:
    taken = taking_a_count.apply_count(change.state, seat, terms.turn, terms.sides)
    if taken.state == change.state:
        raise Stale("The table already has those numbers.")

    def log() -> None:
        # The entry stores the proposal and not the answer, because a replay needs the numbers.
        change.command = commands.Propose(terms)
        change.add_move(seat, taken.facts, taken.state)

    return log


def _house_rule(change: TableChange, seat: Seat, terms: records.AddHouseRule | records.DropHouseRule) -> CarryOut:
    text = " ".join(terms.text.split())
    others = tuple(rule for rule in change.record.house_rules if rule != text)
    if not text:
        raise Malformed("Write the house rule first.")
    if isinstance(terms, records.DropHouseRule):
        return lambda: _note(
            change, Fact(Kind.HOUSE_RULE_DROPPED, Rule.AGREEMENTS, seat, text=text), house_rules=others
        )
    if len(others) >= MAX_HOUSE_RULES:
        raise OverLimit("A table holds at most %(limit)s house rules.", limit=MAX_HOUSE_RULES)
    return lambda: _note(
        change, Fact(Kind.HOUSE_RULE_ADDED, Rule.AGREEMENTS, seat, text=text), house_rules=(*others, text)
    )


def _note(change: TableChange, fact: Fact, **fields: object) -> None:
    change.update(**fields)
    change.add_note(fact.seat, fact)
