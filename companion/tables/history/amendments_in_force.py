"""Which amendments are in force, and what they do to the log's moves."""

from dataclasses import dataclass, field

from companion.engine.facts import Fact, Kind
from companion.storage import stored_games
from companion.storage.database import Database

# What a `RESTORED` fact says that it took back. One stored before format 3 says neither.
AN_AMENDMENT = "amendment"
A_REWIND = "rewind"


def takes_an_amendment_back(fact: Fact) -> bool:
    return fact.kind == Kind.RESTORED and fact.text == AN_AMENDMENT


def is_an_amendment(facts: tuple[Fact, ...]) -> bool:
    return bool(facts) and (facts[0].kind in (Kind.AMENDED, Kind.STRUCK_OUT) or takes_an_amendment_back(facts[0]))


def left_out_by(seq: int, facts: tuple[Fact, ...]) -> tuple[set[int], range]:
    """The moves that an entry strikes out, and the entries that its `rewind_to` covers."""
    struck = {fact.amount for fact in facts if fact.kind == Kind.STRUCK_OUT}
    return struck, next((range(fact.amount, seq) for fact in facts if fact.kind == Kind.REWOUND), range(0))


@dataclass
class AmendmentsInForce:
    in_force: set[int] = field(default_factory=set)
    struck: set[int] = field(default_factory=set)
    cut: set[int] = field(default_factory=set)
    amended_by: dict[int, int] = field(default_factory=dict)  # for an amended move, the amendment that has the say
    earlier: dict[int, list[stored_games.Revisions]] = field(default_factory=dict)  # where its old readings are found
    latest: dict[int, int] = field(default_factory=dict)  # for an amendment, the last entry of its series


def load(
    db: Database, table_id: str, revisions: stored_games.Revisions, taking_back: int | None = None
) -> AmendmentsInForce:
    """As these revisions have it, or as they would once one more amendment is taken back.

    An amendment, its taking back, the taking back of that and so on form a series. Each reverses the one before it,
    so every second one is in force, counted from the last.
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
