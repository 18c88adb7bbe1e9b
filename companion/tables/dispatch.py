"""Every command from a page or from the JSON interface is checked and carried out here."""

import secrets
import time
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine import game, legality, moves
from companion.engine.facts import Fact, Kind, roll_results
from companion.engine.legality import NO_DECK
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import OTHER, SEATS, Seat
from companion.library import decks, summons
from companion.problems import Forbidden, Malformed, Stale
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import Rewind, TableRecord
from companion.tables import commands, group_defaults, library_updates, results
from companion.tables.change import TableChange
from companion.tables.disputes import amending, challenges, final_results, proposals
from companion.tables.disputes.proposals import Sender
from companion.tables.history import dead_minions, game_log, rewinding
from companion.tables.history.replaying import Replay
from companion.tables.live_table import Table
from companion.tables.registry import TableRegistry
from companion.tables.seating import seat_requests, seats

roll = secrets.choice
_REQUESTS_REMEMBERED = 16
# These entries leave the position as it is, so a move that was sent just before them is not stale.
_DISPUTE_NOTES = frozenset({Kind.CHALLENGED, Kind.CHALLENGE_REFUSED, Kind.REWIND_DECLINED})


class _Rights(NamedTuple):
    has_access: bool  # The sender belongs to the group and knows any password.
    everyone_is_member: bool  # The server runs without groups.


def submit(
    registry: TableRegistry,
    table: Table,
    device_id: str,
    sent: commands.Submission,
    *,
    has_access: bool = True,
    everyone_is_member: bool = False,
) -> None:
    """Apply a command once, however often it is sent."""
    rights = _Rights(has_access, everyone_is_member)
    if isinstance(sent.move, moves.Play):
        card = summons.with_tokens(registry.db.within(table.record.group), sent.move.card)
        sent = replace(sent, move=replace(sent.move, card=card))
    if isinstance(sent.move, moves.BringBack):
        sent = replace(sent, move=_with_its_minion(registry.db, table, sent.move))
    if not isinstance(sent.move, commands.Propose | commands.AnswerProposal | commands.Undo):
        _commit(registry, table, device_id, sent, rights, None)
        return
    db, command = registry.db.within(table.record.group), sent.move
    sender = _sender(db, table, device_id, sent, rights)
    if sender.must_ask and isinstance(command, commands.Undo) and isinstance(sent, commands.PageSubmission):
        # The page drew its Undo button before the result became final, so the undo becomes a proposal.
        command = commands.Propose(Rewind(rewinding.next_to_undo(db, table, rewinds_too=False).seq))
        sent = replace(sent, move=command)
    terms, agreed = proposals.to_replay(db, table, sender, command)
    if terms is None:
        _commit(registry, table, device_id, sent, rights, None)
        return
    with table.amendment_lock:  # A retry waits here, and then finds that the command has been applied.
        if _is_new(db, table, sent):
            with amending.prepared(db, table, terms, store=agreed) as replay:
                _commit(registry, table, device_id, sent, rights, replay if agreed else None)
            if agreed:
                proposals.lapse_unreplayable(registry, table)


def _with_its_minion(db: Database, table: Table, move: moves.BringBack) -> moves.BringBack:
    """Fill in the dead minion and its old row from the log."""
    while True:  # Reading the log lets other requests run, so it is read again if the table has changed meanwhile.
        last, dead_minion = table.last, dead_minions.as_it_was(db, table, move.target)
        if table.last is last:
            return replace(move, was=dead_minion.was, row=dead_minion.row)


def _commit(
    registry: TableRegistry,
    table: Table,
    device_id: str,
    sent: commands.Submission,
    rights: _Rights,
    replay: Replay | None,
) -> None:
    with registry.changing(table) as change:
        acting_seat(change.record, device_id, None)
        if not _is_new(change.db, table, sent):
            return
        sender = _sender(change.db, table, device_id, sent, rights)
        change.request, change.command = sent.id, sent.move
        change.from_page = isinstance(sent, commands.PageSubmission)
        change.closer_agrees = challenges.speaks_for_closer(change.record, sender.own)
        if isinstance(sent, commands.PageSubmission):
            _check_override(change, sender.seat, sent)
        _carry_out(change, sender, sent.move, replay)
        seats.note_absent_at_end(change, device_id)
        group_defaults.adopt_agreed_terms(change, sender, sent.move, everyone_is_member=rights.everyone_is_member)
        if change.record.proposals or change.record.notices:
            proposals.lapse_overtaken(change)
        if change.request:
            change.update(recent_requests=(*change.record.recent_requests, sent.id)[-_REQUESTS_REMEMBERED:])
        elif isinstance(sent, commands.PageSubmission):
            library_updates.learn(change, device_id, sent)


def _check_override(change: TableChange, seat: Seat, sent: commands.PageSubmission) -> None:
    """Refuse a page's override if it breaks a rule that the player was not shown."""
    move = sent.move
    if sent.named is None or not (isinstance(move, moves.Action) and move.force):
        return
    if refusal := legality.check_override(change.state, seat, move, _deck_for(change, seat, move), sent.named):
        raise refusal


def require_in_time(sent: commands.Submission) -> None:
    """Refuse a page's tap that arrives after its deadline, because the page has already given it up."""
    if isinstance(sent, commands.PageSubmission) and sent.deadline is not None and time.time() > sent.deadline:
        raise Stale("That tap took too long to arrive, so it was not logged.")


def _is_new(db: Database, table: Table, sent: commands.Submission) -> bool:
    """Return False for a command that has been applied already. Raise `Stale` for one that comes too late."""
    if sent.id in table.record.recent_requests or stored_games.has_request(db, table.id, sent.id):
        return False
    require_in_time(sent)
    if sent.seq is not None and sent.seq != table.last.seq and not _only_dispute_notes_since(db, table, sent.seq):
        raise Stale("The table changed just before that tap, so it was not logged. Look, and tap again.")
    return True


def _only_dispute_notes_since(db: Database, table: Table, seq: int) -> bool:
    since = range(seq + 1, table.last.seq + 1)
    if not 0 < len(since) <= len(_DISPUTE_NOTES):
        return False
    return all(facts and facts[0].kind in _DISPUTE_NOTES for facts in stored_games.facts(db, table.id, since))


def _sender(db: Database, table: Table, device_id: str, sent: commands.Submission, rights: _Rights) -> Sender:
    """Work out who sends the command, and whether the other seat must agree to it."""
    record = table.record
    page = sent if isinstance(sent, commands.PageSubmission) else None
    seat = acting_seat(record, device_id, page.seat if page else None)
    for_both = bool(page) and seats.logs_for_both(record, device_id)
    sender = Sender(seats.own_seat(record, device_id) or seat, seat, for_both, rights.has_access)
    if not rights.everyone_is_member and group_defaults.needs_members_yes(db, record, sender, sent.move):
        return sender._replace(must_ask=True)
    return final_results.check_command(table, sender, sent.move)


def acting_seat(record: TableRecord, device_id: str, wanted: Seat | None) -> Seat:
    own = seats.own_seat(record, device_id)
    if own is None or (wanted not in (None, own) and not seats.logs_for_both(record, device_id)):
        raise Forbidden("You don't hold that seat at this table.")
    return wanted or own


def _carry_out(change: TableChange, sender: Sender, command: commands.Command, replay: Replay | None) -> None:
    seat = sender.seat
    match command:
        case commands.Undo():
            _undo(change, sender, replay)
        case commands.Toss():
            starter = secrets.choice(SEATS)
            outcome = game.apply(change.state, seat, moves.Configure(first=starter))
            change.add_move(seat, [Fact(Kind.STARTER_TOSSED, Rule.SETUP, starter)], outcome.state)
        case commands.Propose():
            proposals.propose(change, sender, command.terms, replay)
        case commands.AnswerProposal():
            proposals.answer(change, sender, command.proposal, command.accept, replay)
        case commands.Dismiss():
            proposals.dismiss(change, sender)
        case commands.OpenChallenge():
            # On a shared phone, the challenger is the player who did not make the move.
            if sender.for_both and command.entry is not None:
                seat = OTHER[game_log.entry(change.db, change.table, command.entry).seat]
            challenges.open_challenge(change, seat, command.entry, command.rule, for_both=sender.for_both)
        case commands.LetStand():
            challenges.let_stand(change, seat)
        case commands.StandBy():
            challenges.refuse(change, seat)
        case commands.TossCoin():
            challenges.toss_coin(change, seat)
        case commands.Rename() | commands.PickDeck() if _replaces_absent_players(change.record, sender, command):
            raise Forbidden("The other player never agreed to share this phone, so only they can change that.")
        case commands.Rename():
            _rename(change, seat, seats.tidy_name(command.name))
        case commands.PickDeck():
            change.update_player(seat, deck=None if command.deck is None else decks.with_cards(change.db, command.deck))
        case commands.StopSharing():
            seats.stop_sharing(change)
        case commands.LeaveSeat():
            seats.leave(change, sender.own)
        case commands.HandOver():
            seat_requests.answer(change, command.seat_request, command.accept, by=sender.own)
        case moves.Concede() if seat != sender.own and change.record.shared_unasked:
            raise Forbidden("The other player never agreed to share this phone, so only they can concede.")
        case moves.Resolve() if sender.for_both and change.state.prompt:
            _move(change, change.state.prompt.seat, command)
        case _:
            _move(change, seat, command)


def _replaces_absent_players(record: TableRecord, sender: Sender, command: commands.Rename | commands.PickDeck) -> bool:
    """Tell whether the command would replace the name or deck of a player who never agreed to share the phone.

    The result is recorded under that name and deck, so the shared phone may only fill in a blank.
    """
    if sender.seat == sender.own or not record.shared_unasked:
        return False
    player = record.players[sender.seat]
    if isinstance(command, commands.Rename):
        return player.name not in ("", seats.tidy_name(command.name))
    return player.deck is not None and player.deck.id != command.deck


def _rename(change: TableChange, seat: Seat, name: str) -> None:
    if change.state.phase == "over" and results.same_name(name, change.record.players[OTHER[seat]].name):
        raise Malformed("The other player has that name. Add an initial, so that the results can tell you apart.")
    change.update_player(seat, name=name)


def _undo(change: TableChange, sender: Sender, replay: Replay | None) -> None:
    entry = rewinding.next_to_undo(change.db, change.table, rewinds_too=sender.for_both)
    go_back = proposals.prepare_undo(change, sender.seat, entry.seq, replay, agreed=sender.for_both)
    if sender.must_ask:
        raise Forbidden("The result is final now. Changing it needs both players.")
    if not sender.for_both and not rewinding.may_undo_alone(entry, sender.seat):
        if roll_results(entry.facts):
            raise Forbidden("That move had a roll in it. Undoing it needs both players.")
        if entry.is_move and entry.seat != sender.seat:
            raise Forbidden("That was the other player's move. Undoing it needs their consent.")
        raise Forbidden("What you both agreed is undone only together. Ask the other player.")
    go_back()


def _deck_for(change: TableChange, seat: Seat, move: moves.Move) -> legality.NamedCards:
    return seats.named_cards(change.db, change.record, seat) if isinstance(move, moves.Play) else NO_DECK


def _move(change: TableChange, seat: Seat, move: moves.Move) -> None:
    outcome = game.apply(change.state, seat, move, _deck_for(change, seat, move), roll)
    if isinstance(move, moves.Start) and not seats.both_held(change.record):
        raise Refusal(Reason.SEAT_EMPTY, Rule.SETUP)
    change.add_move(seat, outcome.facts, outcome.state)
    challenges.follow_repeated_move(change)
