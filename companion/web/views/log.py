"""Log entries as the pages and the text download show them."""

from typing import NamedTuple

from companion.engine.facts import Fact, Kind, by_hand
from companion.engine.rules import Rule
from companion.engine.state import OTHER, Seat
from companion.storage import games
from companion.storage.records import Entry
from companion.tables import history
from companion.web.plumbing.language import _
from companion.web.plumbing.site import site
from companion.web.views.viewer import Viewer
from companion.web.words import facts
from companion.web.words.names import Names

_CORRECTIONS = frozenset({Kind.CORRECTED, Kind.REPAIRED, Kind.BROUGHT_BACK, Kind.INFLUENCE_MOVED})


class Detail(NamedTuple):
    sentence: str
    arithmetic: str
    rule: str


class Row(NamedTuple):
    entry: Entry
    headline: str
    aftermath: str
    details: list[Detail]
    marks: list[str]
    undone: bool

    @property
    def made_in(self) -> tuple[int, Seat]:
        """The turn, and whose it was. Ending a turn belongs to the turn that it ends."""
        state = self.entry.state
        ends_a_turn = state.turn > 1 and any(fact.kind == Kind.TURN_BEGAN for fact in self.entry.facts)
        return (state.turn - 1, OTHER[state.active]) if ends_a_turn else (state.turn, state.active)

    @property
    def can_rewind(self) -> bool:
        return self.entry.is_move and not self.undone


def detail(fact: Fact, names: Names) -> Detail:
    rule = Rule.SPELL_POWER if any(part.rule is Rule.SPELL_POWER for part in fact.parts) else fact.rule
    return Detail(facts.sentence(fact, names), facts.arithmetic(fact, names), rule)


def row(entry: Entry, names: Names, standing: set[int]) -> Row:
    kinds = {fact.kind for fact in entry.facts}
    undone = entry.is_move and entry.seq not in standing
    player = names.seat(entry.seat)
    marks = [
        mark
        for mark, applies in (
            (_("undone"), undone),
            (_("override by %(player)s", player=player), Kind.OVERRIDDEN in kinds),
            (_("correction by %(player)s", player=player), kinds & _CORRECTIONS),
            (_("by hand, %(player)s", player=player), entry.is_move and by_hand(entry.facts)),
            (_("asked by %(player)s", player=player), kinds & {Kind.REWOUND, Kind.COIN_TOSSED}),
        )
        if applies
    ]
    details = [detail(fact, names) for fact in entry.facts]
    return Row(entry, facts.headline(entry.facts, names), facts.aftermath(entry.facts, names), details, marks, undone)


def rows(viewer: Viewer, first: int, last: int) -> list[Row]:
    db, table = site().db, viewer.table
    standing = set(history.standing(db, table))
    return [row(entry, viewer.names, standing) for entry in games.entries(db, table.id, first, last)]


def as_text(rows: list[Row], names: Names) -> str:
    lines = [f"Herdstone: {names.seat('a')} – {names.seat('b')}"]
    turn = 0
    for one in rows:
        lines.append(f"{one.entry.seq}. {one.headline}" + "".join(f" [{mark}]" for mark in one.marks))
        for number, (sentence, arithmetic, _rule) in enumerate(one.details):
            said = [sentence] * bool(number) + [f"({arithmetic})"] * bool(arithmetic)
            lines += ["    " + " ".join(" ".join(said).split())] * bool(said)
        if one.entry.state.turn != turn:
            turn = one.entry.state.turn
            health = ", ".join(f"{names.seat(seat)} {side.health}" for seat, side in one.entry.state.sides.items())
            lines += ["", f"== {_('Turn %(number)s', number=turn)}: {health} =="]
    return "\n".join(line.replace("\n", " ").replace("\r", " ") for line in lines) + "\n"
