"""The library learns the cards that are played on a page, and forgets them when those moves are undone or amended."""

from collections.abc import Sequence

import msgspec

from companion.engine import moves
from companion.library import learning
from companion.storage import stored_games
from companion.tables import commands
from companion.tables.change import TableChange

# This many cards cover two decks, and are few enough for one transaction.
_RELEARNED = 64
_command = msgspec.json.Decoder(commands.Command).decode


def learn(change: TableChange, device_id: str, sent: commands.PageSubmission) -> None:
    source = learning.SourceMove(change.record.id, change.last.seq, device_id)
    move = sent.move
    if isinstance(move, moves.Correct) and move.set.card and sent.repair_library:
        minion = change.table.state.minion(move.target)
        assert minion
        learning.repair(change.db, source, minion.card, move.set.card, sent.text)
    else:
        _learn_cards(change, source, move, sent.text)


def _learn_cards(change: TableChange, source: learning.SourceMove, move: commands.Command, text: str = "") -> None:
    if isinstance(move, moves.Play):
        learning.learn(change.db, source, move.card, text)
    elif isinstance(move, moves.ByHand):
        learning.learn_summons(change.db, source, (move.effect,))


def forget_from(change: TableChange, seq: int) -> None:
    learning.forget(change.db, change.record.id, seq)


def forget(change: TableChange, seq: int) -> None:
    learning.forget(change.db, change.record.id, seq, seq)


def follow_amended(change: TableChange, seq: int, was: stored_games.Revisions) -> None:
    """Learn an amended move's card again, unless the card is unchanged and so should keep its printed text."""
    old, new = (
        getattr(_command(stored_games.entry(change.db, change.record.id, seq, revisions).move), "card", None)
        for revisions in (was, change.last.revisions)
    )
    if old is None or old != new:
        learn_again(change, [seq])


def learn_again(change: TableChange, seqs: Sequence[int]) -> None:
    """Learn the cards of moves that have been restored or amended."""
    record = change.record
    for entry in stored_games.entries(change.db, record.id, seqs[-_RELEARNED:], change.last.revisions):
        forget(change, entry.seq)
        if change.from_page:
            device_id = record.players[entry.seat].device_id or record.players[record.shared_by or entry.seat].device_id
            _learn_cards(change, learning.SourceMove(record.id, entry.seq, device_id or ""), _command(entry.move))
