"""This module summarises what a move caused beyond its headline, and groups similar consequences."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from companion.engine.facts import Fact, Kind
from companion.engine.state import HEROES, Piece
from companion.web.common.language import _, ngettext
from companion.web.words.fact_words import sentence
from companion.web.words.names import Names

_NAMED_AT_MOST = 3
_WORTH_A_MENTION = frozenset(
    {
        Kind.DAMAGED, Kind.HEALED, Kind.DIED, Kind.BONUS_GAINED, Kind.SILENCED, Kind.SWITCHED_SIDES, Kind.RETURNED,
        Kind.REMOVED, Kind.CRYSTALS_NOW, Kind.CRYSTALS_NEXT_TURN, Kind.CRYSTALS_OWNED, Kind.OVERLOADED, Kind.LOCKED,
        Kind.SUMMONED, Kind.COPIED, Kind.TRANSFORMED, Kind.REBORN, Kind.SHIELD_BROKEN, Kind.PREVENTED, Kind.HEALTH_SET,
        Kind.AFFECTED, Kind.NO_ROOM, Kind.NO_TARGET, Kind.UNMET, Kind.DISCARDED_FROM_HAND, Kind.DISCARDED_AT_RANDOM,
    }
)  # fmt: skip


def counted(names: Iterable[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items())


def _listed(pieces: Sequence[Piece], names: Names) -> str:
    """List the pieces by name. Many different minions are only counted, because the board shows which they are."""
    heroes = [names.piece(piece) for piece in pieces if piece.id in HEROES]
    minions = [names.piece(piece) for piece in pieces if piece.id not in HEROES]
    if len(set(minions)) > _NAMED_AT_MOST:
        minions = [ngettext("%(num)s minion", "%(num)s minions", len(minions))]
    return counted(heroes + minions)


def _health_changes(facts: Sequence[Fact], names: Names) -> list[str]:
    totals: dict[tuple[str, Kind], tuple[Piece, int]] = {}
    for fact in facts:
        if fact.piece and fact.kind in (Kind.DAMAGED, Kind.HEALED):
            change = -fact.amount if fact.kind is Kind.DAMAGED else fact.after - fact.before
            totals[fact.piece.id, fact.kind] = fact.piece, totals.get((fact.piece.id, fact.kind), (0, 0))[1] + change
    alike: dict[str, list[Piece]] = {}
    for (_id, kind), (piece, total) in totals.items():
        if total:
            alike.setdefault(f"{'−' if kind is Kind.DAMAGED else '+'}{abs(total)}", []).append(piece)
    return [f"{_listed(pieces, names)} {change}" for change, pieces in alike.items()]


def _of_one_kind(facts: Sequence[Fact], names: Names) -> str:
    if len(facts) > 1 and facts[0].kind is Kind.DIED:
        return _("defeated: %(names)s", names=_listed([fact.piece for fact in facts if fact.piece], names))
    sentences = [sentence(fact, names) for fact in facts]
    if len(set(sentences)) <= 2:
        return counted(sentences)
    return _("%(first)s, and %(count)s more like it", first=sentences[0], count=len(facts) - 1)


def consequences(
    facts: Sequence[Fact], names: Names, is_already_shown: Callable[[Fact], bool] | None = None
) -> list[str]:
    """List deaths, then changes of Health, then the rest. Facts that `is_already_shown` accepts are left out."""
    dead = {fact.piece.id for fact in facts if fact.kind is Kind.DIED and fact.piece}
    shown = [
        fact
        for fact in facts[1:]
        if fact.kind in _WORTH_A_MENTION
        and (fact.kind is Kind.DIED or not (fact.piece and fact.piece.id in dead))
        and not (is_already_shown and is_already_shown(fact))
    ]
    by_kind: dict[Kind, list[Fact]] = {}
    for fact in shown:
        if fact.kind not in (Kind.DAMAGED, Kind.HEALED):
            by_kind.setdefault(fact.kind, []).append(fact)
    deaths = [_of_one_kind(by_kind.pop(Kind.DIED), names)] if Kind.DIED in by_kind else []
    return deaths + _health_changes(shown, names) + [_of_one_kind(alike, names) for alike in by_kind.values()]


def consequence_line(facts: Sequence[Fact], names: Names) -> str:
    return " · ".join(consequences(facts, names))


def rolls(facts: Sequence[Fact], names: Names) -> str:
    """List the results of the move's rolls."""
    rolled = (fact for fact in facts if fact.kind is Kind.ROLLED)
    return counted(names.piece(fact.piece) if fact.piece else fact.text.removeprefix("#") for fact in rolled)
