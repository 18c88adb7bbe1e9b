"""Carrying out what a seat sends. The pages and the JSON interface both come through here."""

import secrets
import time

from msgspec.structs import replace

from companion.engine import game, moves
from companion.engine.facts import Fact, Kind, rolled
from companion.engine.legality import NO_DECK, NamedCards
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import SEATS, Seat
from companion.library import decks, learning
from companion.problems import Forbidden, Stale
from companion.storage import games
from companion.storage.records import TableRecord
from companion.tables import agreements, challenges, commands, history, revival, seats
from companion.tables.change import Change
from companion.tables.hall import Hall
from companion.tables.live import Table

_REQUESTS_REMEMBERED = 16


def submit(hall: Hall, table: Table, holder: str, sent: commands.Submission) -> None:
    """Apply a command once, however often it is sent."""
    with hall.changing(table) as change:
        page = sent if isinstance(sent, commands.PageSubmission) else None
        seat = acting_seat(change.record, holder, page.seat if page else None)
        if sent.id in change.record.recent_requests or games.has_request(hall.db, table.id, sent.id):
            return
        if page and page.deadline is not None and time.time() > page.deadline:
            raise Stale("That tap took too long to arrive, so it was not logged.")
        if sent.seq is not None and sent.seq != change.last.seq:
            raise Stale("The table changed just before that tap, so it was not logged. Look, and tap again.")
        change.request, change.command = sent.id, sent.move
        _carry_out(change, seat, sent.move, for_both=bool(page) and seats.logs_for_both(change.record, holder))
        if change.last is table.last:
            change.amend(recent_requests=(*change.record.recent_requests, sent.id)[-_REQUESTS_REMEMBERED:])
        elif page:
            _teach_library(change, holder, page)


def acting_seat(record: TableRecord, holder: str, wanted: Seat | None) -> Seat:
    own = seats.own_seat(record, holder)
    if own is None or (wanted not in (None, own) and not seats.logs_for_both(record, holder)):
        raise Forbidden("You don't hold that seat at this table.")
    return wanted or own


def named_cards(record: TableRecord, seat: Seat) -> NamedCards:
    deck = record.players[seat].deck
    return frozenset(line.key for line in deck.lines if line.name) if deck else NO_DECK


def _carry_out(change: Change, seat: Seat, command: commands.Command, *, for_both: bool) -> None:
    match command:
        case commands.Undo():
            move = history.move_to_take_back(change, change.head.seq)
            if not for_both and not history.may_undo_alone(move, seat):
                if rolled(move.facts):
                    raise Forbidden("That move had a roll in it. Undoing it needs both players.")
                raise Forbidden("That was the other player's move. Undoing it needs their consent.")
            history.take_back(change, seat, move)
        case commands.Toss():
            starter = secrets.choice(SEATS)
            outcome = game.apply(change.state, seat, moves.Configure(first=starter))
            change.add_move(seat, [Fact(Kind.STARTER_TOSSED, Rule.SETUP, starter)], outcome.state)
        case commands.Propose():
            agreements.propose(change, seat, command.terms, for_both=for_both)
        case commands.Answer():
            agreements.answer(change, seat, command.proposal, command.accept, for_both=for_both)
        case commands.OpenChallenge():
            challenges.open_challenge(change, seat, command.entry, command.rule)
        case commands.LetStand():
            challenges.let_stand(change, seat)
        case commands.TossCoin():
            challenges.toss_coin(change, seat)
        case commands.Rename():
            change.amend_player(seat, name=seats.tidy_name(command.name))
        case commands.PickDeck():
            change.amend_player(seat, deck=None if command.deck is None else decks.with_cards(change.db, command.deck))
        case commands.StopSharing():
            change.amend(shared_by=None)
        case commands.HandOver():
            seats.answer_claim(change, command.claim, command.accept)
        case _:
            _move(change, seat, command)


def _move(change: Change, seat: Seat, move: moves.Move) -> None:
    deck = named_cards(change.record, seat) if isinstance(move, moves.Play) else NO_DECK
    if isinstance(move, moves.BringBack):
        change.command = move = replace(move, was=revival.as_it_was(change.db, change.table, move.target))
    outcome = game.apply(change.state, seat, move, deck, secrets.choice)
    if isinstance(move, moves.Start) and not seats.both_held(change.record):
        raise Refusal(Reason.SEAT_EMPTY, Rule.SETUP)
    change.add_move(seat, outcome.facts, outcome.state)


def _teach_library(change: Change, holder: str, sent: commands.PageSubmission) -> None:
    source = learning.Source(change.record.id, change.last.seq, holder)
    move = sent.move
    if isinstance(move, moves.Play):
        learning.learn(change.db, source, move.card, sent.text)
    elif isinstance(move, moves.ByHand):
        learning.learn_summons(change.db, source, (move.effect,))
    elif isinstance(move, moves.Correct) and move.set.card and sent.repair_library:
        minion = change.table.state.minion(move.target)
        assert minion
        learning.repair(change.db, source, minion.card, move.set.card, sent.text)
