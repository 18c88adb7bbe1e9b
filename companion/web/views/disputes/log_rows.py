"""This view words log entries for the pages and for the text download."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.engine.facts import POSITION_REPLACING_KINDS, Fact, Kind, is_by_hand
from companion.engine.rules import Rule
from companion.engine.state import OTHER, Seat
from companion.storage import stored_games
from companion.storage.records import Entry
from companion.tables.history import amendments_in_force, game_log, rewinding, taking_back
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views.viewer import Viewer
from companion.web.words import dispute_words, fact_words
from companion.web.words.consequence_words import consequence_line
from companion.web.words.names import Names

_CORRECTIONS = frozenset({Kind.CORRECTED, Kind.REPAIRED, Kind.BROUGHT_BACK, Kind.INFLUENCE_MOVED})
_ASKED_FOR = POSITION_REPLACING_KINDS - {Kind.UNDONE} | {Kind.COIN_TOSSED}
_ABOUT_AN_ENTRY = POSITION_REPLACING_KINDS | {
    Kind.CHALLENGED,
    Kind.CHALLENGE_REFUSED,
    Kind.CHALLENGE_ENDED,
    Kind.REWIND_DECLINED,
}


class Detail(NamedTuple):
    sentence: str
    arithmetic: str
    rule: str


class LogRow(NamedTuple):
    entry: Entry
    headline: str
    aftermath: str
    details: list[Detail]
    marks: list[str]
    undone: bool
    was: list[str]  # These are the entry's headlines before each amendment.
    about: str  # This is the headline of the entry that this one challenges or changes.
    can_amend: bool
    rewind: str  # This says what rewinding to before the entry would drop, and is empty if that can't be done.
    replays: bool  # Taking the entry back replays later moves, so it is previewed first.

    @property
    def made_in(self) -> tuple[int, Seat]:
        """Return the turn and whose it was. Ending a turn belongs to the turn that it ends."""
        state = self.entry.state
        ends_a_turn = state.turn > 1 and any(fact.kind == Kind.TURN_BEGAN for fact in self.entry.facts)
        return (state.turn - 1, OTHER[state.active]) if ends_a_turn else (state.turn, state.active)


def detail(fact: Fact, names: Names) -> Detail:
    rule = Rule.SPELL_POWER if any(part.rule is Rule.SPELL_POWER for part in fact.parts) else fact.rule
    return Detail(fact_words.sentence(fact, names), fact_words.arithmetic(fact, names), rule)


def one_line(facts: tuple[Fact, ...], names: Names) -> str:
    """Word a move with its consequences, because two versions of a move may differ in nothing else."""
    return " · ".join(filter(None, (fact_words.headline(facts, names), consequence_line(facts, names))))


class LogView:
    """This builds the rows of one table's log, taking its undos and amendments into account."""

    def __init__(self, viewer: Viewer) -> None:
        self._db, self._table, self._names = site().db, viewer.table, viewer.names
        self.standing = game_log.standing(self._db, self._table)
        self._moves_from = {seq: len(self.standing) - place for place, seq in enumerate(self.standing)}
        self.amendments = amendments_in_force.load(self._db, self._table.id, viewer.table.last.revisions)

    def rows(self, first: int, last: int) -> Iterator[LogRow]:
        return map(self.row, game_log.entries(self._db, self._table, range(first, last + 1)))

    def is_undone(self, entry: Entry) -> bool:
        return entry.is_move and entry.seq not in self._moves_from

    def row(self, entry: Entry) -> LogRow:
        names, is_open = self._names, not self._table.record.rematch
        rewind = self._rewind(entry) if is_open else ""
        is_about = entry.facts and entry.facts[0].kind in _ABOUT_AN_ENTRY and entry.facts[0].amount >= 0
        return LogRow(
            entry,
            fact_words.headline(entry.facts, names),
            consequence_line(entry.facts, names),
            [detail(fact, names) for fact in entry.facts],
            self._marks(entry),
            self.is_undone(entry),
            [one_line(self._facts(entry.seq, was), names) for was in self.amendments.earlier.get(entry.seq, ())],
            fact_words.headline(self._facts(entry.facts[0].amount, entry.revisions), names) if is_about else "",
            can_amend=is_open and entry.is_move and not self.is_undone(entry),
            rewind=rewind,
            replays=bool(rewind) and not entry.is_move and taking_back.needs_replay(self._db, self._table, entry.seq),
        )

    def _facts(self, seq: int, revisions: stored_games.Revisions) -> tuple[Fact, ...]:
        return stored_games.facts(self._db, self._table.id, (seq,), revisions)[0]

    def _rewind(self, entry: Entry) -> str:
        if entry.is_move:
            return "" if self.is_undone(entry) else dispute_words.dropping(self._moves_from[entry.seq])
        if not rewinding.can_reverse(entry, self._moves_from, self.amendments):
            return ""
        if entry.seq in self.amendments.in_force:
            return _("only this amendment")
        since = len(self.standing) - bisect(self.standing, entry.seq)
        return dispute_words.dropping(since) if since else _("drops no move")

    def _marks(self, entry: Entry) -> list[str]:
        kinds, player = {fact.kind for fact in entry.facts}, self._names.seat(entry.seat)
        struck, amends = entry.seq in self.amendments.struck, amendments_in_force.is_an_amendment(entry.facts)
        marks = (
            (_("struck out"), struck),
            (
                _("undone"),
                (self.is_undone(entry) and not struck) or (amends and entry.seq not in self.amendments.in_force),
            ),
            (_("amended"), entry.seq in self.amendments.earlier),
            (_("override by %(player)s", player=player), Kind.OVERRIDDEN in kinds),
            (_("correction by %(player)s", player=player), kinds & _CORRECTIONS),
            (_("by hand, %(player)s", player=player), entry.is_move and is_by_hand(entry.facts)),
            (_("asked by %(player)s", player=player), kinds & _ASKED_FOR),
        )
        return [mark for mark, applies in marks if applies]


def as_text(rows: Iterable[LogRow], names: Names) -> str:
    lines = [f"Herdstone: {names.seat('a')} – {names.seat('b')}"]
    turn = 0
    for one in rows:
        lines.append(f"{one.entry.seq}. {one.headline}" + "".join(f" [{mark}]" for mark in one.marks))
        lines += ("    " + _("Was:") + " " + line for line in one.was)
        for number, (sentence, arithmetic, _rule) in enumerate(one.details):
            said = [sentence] * bool(number) + [f"({arithmetic})"] * bool(arithmetic)
            lines += ["    " + " ".join(" ".join(said).split())] * bool(said)
        if one.entry.state.turn != turn:
            turn = one.entry.state.turn
            health = ", ".join(f"{names.seat(seat)} {side.health}" for seat, side in one.entry.state.sides.items())
            lines += ["", f"== {_('Turn %(number)s', number=turn)}: {health} =="]
    return "\n".join(line.replace("\n", " ").replace("\r", " ") for line in lines) + "\n"
