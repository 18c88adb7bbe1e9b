"""An amendment is in force until it is taken back. This module finds those in force and the moves that they affect."""

from dataclasses import dataclass, field

from companion.engine.facts import Fact, Kind
from companion.storage import stored_games
from companion.storage.database import Database

# A `RESTORED` fact's text says what was taken back. A fact stored before format 3 has neither text.
AN_AMENDMENT = "amendment"
A_REWIND = "rewind"


def takes_an_amendment_back(fact: Fact) -> bool:
    return fact.kind == Kind.RESTORED and fact.text == AN_AMENDMENT


def is_an_amendment(facts: tuple[Fact, ...]) -> bool:
    return bool(facts) and (facts[0].kind in (Kind.AMENDED, Kind.STRUCK_OUT) or takes_an_amendment_back(facts[0]))


def left_out_by(seq: int, facts: tuple[Fact, ...]) -> tuple[set[int], range]:
    """Return the moves that an entry strikes out, and the entries that its `rewind_to` covers."""
    struck = {fact.amount for fact in facts if fact.kind == Kind.STRUCK_OUT}
    return struck, next((range(fact.amount, seq) for fact in facts if fact.kind == Kind.REWOUND), range(0))


@dataclass
class AmendmentsInForce:
    in_force: set[int] = field(default_factory=set)
    struck: set[int] = field(default_factory=set)
    cut: set[int] = field(default_factory=set)
    # This maps an amended move to the amendment that gives its current version.
    amended_by: dict[int, int] = field(default_factory=dict)
    # This maps an amended move to the revisions under which its earlier versions are stored.
    earlier: dict[int, list[stored_games.Revisions]] = field(default_factory=dict)
    # This maps an amendment to the last entry of its series (see `load`).
    latest: dict[int, int] = field(default_factory=dict)


def load(
    db: Database, table_id: str, revisions: stored_games.Revisions, taking_back: int | None = None
) -> AmendmentsInForce:
    """Find the amendments in force under these revisions, or as they would be once `taking_back` is taken back.

    An amendment, its taking back, the taking back of that and so on form a series. Each reverses the one before it, so
    every second one is in force, counted from the last.
    """
    facts_by_seq = dict(zip(revisions, stored_games.facts(db, table_id, revisions), strict=True))
    series: dict[int, list[int]] = {}
    for seq, facts in facts_by_seq.items():
        if is_an_amendment(facts):
            series[seq] = series[facts[0].amount] if takes_an_amendment_back(facts[0]) else []
            series[seq].append(seq)
    found = AmendmentsInForce()
    for seq, members in series.items():
        found.latest[seq] = members[-1]
        if (len(members) + (taking_back in members) - members.index(seq)) % 2 == 0:
            continue
        found.in_force.add(seq)
        struck, cut = left_out_by(seq, facts_by_seq[seq])
        found.struck |= struck
        found.cut.update(cut)
        if (first := facts_by_seq[seq][0]).kind == Kind.AMENDED:
            found.amended_by[first.amount] = seq
            found.earlier.setdefault(first.amount, []).append(revisions[: revisions.index(seq)])
    return found
