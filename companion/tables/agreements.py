"""Proposals: one seat asks, the other accepts or declines. None blocks play, and any move makes it lapse."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from companion.engine import turns
from companion.engine.facts import Fact, Kind
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import OTHER, Seat
from companion.problems import Forbidden, Malformed, OverLimit, Stale
from companion.storage import records
from companion.tables import history, opening
from companion.tables.change import Change

MAX_HOUSE_RULES = 20

Deed = Callable[[], None]


def propose(change: Change, seat: Seat, terms: records.Terms, *, for_both: bool) -> None:
    deed = _prepare(change, seat, terms)
    waiting = change.record.proposal
    asked_by_the_other_too = waiting is not None and waiting.by != seat and waiting.terms == terms
    if for_both or asked_by_the_other_too or _needs_no_consent(change, seat, terms):
        change.amend(proposal=None, declined=None)
        deed()
    else:
        change.amend(proposal=records.Proposal(secrets.token_hex(6), seat, terms), declined=None)


def answer(change: Change, seat: Seat, proposal_id: str, accept: bool, *, for_both: bool) -> None:
    proposal = change.record.proposal
    if proposal is None or proposal.id != proposal_id:
        raise Stale("That request is no longer open.")
    if accept and proposal.by == seat and not for_both:
        raise Forbidden("Only the other player can accept this.")
    change.amend(proposal=None, declined=None if accept or proposal.by == seat else proposal)
    if accept:
        _prepare(change, proposal.by, proposal.terms)()


def _needs_no_consent(change: Change, seat: Seat, terms: records.Terms) -> bool:
    match terms:
        case records.SharePhone():
            # A dead phone can't agree. Its owner takes the seat back in one tap.
            return OTHER[seat] not in change.table.connected()
        case records.Rewind():
            return terms.before == change.head.seq and history.may_undo_alone(change.head, seat)
        case _:
            return change.state.phase == "setup"


def _prepare(change: Change, seat: Seat, terms: records.Terms) -> Deed:
    """Refuse terms that can't be met now; otherwise give what carries them out."""
    match terms:
        case records.Rewind():
            move = history.move_to_take_back(change, terms.before)
            return lambda: history.take_back(change, seat, move)
        case records.SetOption():
            state = replace(change.state, options=change.state.options.changed({terms.option: terms.value}))
            return lambda: change.add_note(seat, turns.option_fact(seat, terms.option, terms.value), state)
        case records.AddHouseRule() | records.DropHouseRule():
            return _house_rule(change, seat, terms)
        case records.LimitTurns():
            fact = Fact(Kind.TURN_LIMIT_SET, Rule.AGREEMENTS, seat, amount=terms.seconds)
            return lambda: _note(change, fact, turn_limit=terms.seconds)
        case records.CallDraw():
            if change.state.phase != "playing":
                over = change.state.phase == "over"
                raise Refusal(Reason.GAME_OVER, Rule.GAME_END) if over else Refusal(Reason.NOT_STARTED, Rule.SETUP)
            drawn = replace(change.state, phase="over", winner="draw", prompt=None, queue=())
            return lambda: change.add_move(seat, [Fact(Kind.DRAW_AGREED, Rule.GAME_END, seat)], drawn)
        case records.Rematch():
            if change.state.phase != "over":
                raise Stale("A rematch can begin once this game is over.")
            return lambda: None if change.record.rematch else opening.open_rematch(change)
        case records.SharePhone():
            return lambda: change.amend(shared_by=seat, layout=terms.layout)


def _house_rule(change: Change, seat: Seat, terms: records.AddHouseRule | records.DropHouseRule) -> Deed:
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


def _note(change: Change, fact: Fact, **fields: object) -> None:
    change.amend(**fields)
    change.add_note(fact.seat, fact)
