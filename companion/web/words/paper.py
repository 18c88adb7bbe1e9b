"""What a move asks the players to do with their paper cards."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from companion.engine.facts import Fact, Kind
from companion.engine.state import Seat
from companion.web.plumbing.language import _, ngettext
from companion.web.words import cards
from companion.web.words.names import Names

# Each is given the number of cards, and their names.
CHORES: dict[Kind, Callable[[int, str], str]] = {
    Kind.DREW: lambda count, _names: (
        _("Draw a card.") if count == 1 else ngettext("Draw %(num)s card.", "Draw %(num)s cards.", count)
    ),
    Kind.DRAW_SKIPPED: lambda _count, _names: _("Your hand is full: skip the draw."),
    Kind.DRAW_BURNED: lambda count, _names: _("Your hand is full: discard %(count)s from the deck.", count=count),
    Kind.DECK_EMPTY: lambda _count, _names: _("Your deck is empty: no draw."),
    Kind.SPELL_DISCARDED: lambda _count, _names: _("Discard the card you played."),
    Kind.PAID_FOR_CARD: lambda _count, _names: _("Discard the card you played."),
    Kind.INFLUENCE_LAID: lambda _count, names: _("Lay the card on %(name)s.", name=names),
    Kind.INFLUENCE_DISCARDED: lambda _count, names: _("Discard your influence card from %(name)s.", name=names),
    Kind.DISCARDED: lambda _count, names: _("Discard %(name)s.", name=names),
    Kind.SET_ASIDE: lambda _count, names: _("Put %(name)s beside the deck.", name=names),
    Kind.SUMMONED: lambda _count, names: _("Take %(name)s from beside the deck.", name=names),
    Kind.RETURNED: lambda _count, names: _("Take %(name)s back into your hand.", name=names),
    Kind.SWITCHED_SIDES: lambda _count, names: _("Move %(name)s to your side.", name=names),
}
DRAWS = frozenset({Kind.DREW, Kind.DRAW_SKIPPED, Kind.DRAW_BURNED, Kind.DECK_EMPTY})


def _name(fact: Fact, names: Names) -> str:
    if fact.kind == Kind.SUMMONED and fact.card:
        return fact.card.name or cards.stats(fact.card)
    return names.piece(fact.piece)


def _chores(facts: Iterable[Fact], names: Names) -> str:
    """One sentence for each kind of chore, so that six deaths take one line."""
    alike: dict[Kind, list[Fact]] = {}
    for fact in facts:
        alike.setdefault(fact.kind, []).append(fact)
    told = []
    for kind, group in alike.items():
        named = Counter(_name(fact, names) for fact in group)
        listed = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in named.items())
        told.append(CHORES[kind](sum(fact.amount for fact in group), listed))
    return " ".join(told)


def paper(facts: Sequence[Fact], names: Names, seats: Sequence[Seat]) -> str:
    """What these seats now do with their paper cards. A screen that serves both names each player."""
    if facts and facts[0].kind in (Kind.UNDONE, Kind.REWOUND):
        return _("Put the cards back as shown.")
    told = []
    for seat in seats:
        if own := [fact for fact in facts if fact.seat == seat and fact.kind in CHORES]:
            listed = _chores(own, names)
            told.append(f"{names.seat(seat)}: {listed}" if len(seats) > 1 else listed)
    return " ".join(told)
