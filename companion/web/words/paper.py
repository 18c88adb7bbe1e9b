"""What a move asks the players to do with their paper cards."""

from collections.abc import Callable, Iterable, Sequence

from companion.engine.facts import RETURNS, Fact, Kind
from companion.engine.state import Seat
from companion.web.plumbing.language import _, ngettext
from companion.web.words import cards
from companion.web.words.aftermath import counted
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
    Kind.DISCARDED_FROM_HAND: lambda count, _names: ngettext(
        "Discard %(num)s card from your hand.", "Discard %(num)s cards from your hand.", count
    ),
    Kind.DISCARDED_AT_RANDOM: lambda count, _names: ngettext(
        "Discard %(num)s random card from your hand.", "Discard %(num)s random cards from your hand.", count
    ),
    Kind.COPIED: lambda _count, names: _("Lay out a stand-in for a copy of %(name)s.", name=names),
    Kind.TRANSFORMED: lambda _count, names: _("Leave the card, and treat it as changed: %(name)s.", name=names),
    Kind.REBORN: lambda _count, names: _("Leave %(name)s on the table.", name=names),
    Kind.BROUGHT_BACK: lambda _count, names: _("Put %(name)s back on the table.", name=names),
    Kind.INFLUENCE_MOVED: lambda _count, names: _("Move the influence card: %(name)s.", name=names),
    Kind.LAID_BESIDE: lambda _count, _names: _("Lay the card beside your hero."),
    Kind.LAID_RETURNED: lambda _count, _names: _("Take the card from beside your hero into your hand."),
    Kind.LAID_TAKEN: lambda _count, _names: _("Take the card away from beside your hero."),
}
DRAWS = frozenset({Kind.DREW, Kind.DRAW_SKIPPED, Kind.DRAW_BURNED, Kind.DECK_EMPTY})


def _name(fact: Fact, names: Names) -> str:
    if fact.kind == Kind.SUMMONED and fact.card:
        return fact.card.name or cards.stats(fact.card)
    if fact.kind == Kind.TRANSFORMED and fact.card:
        return f"{names.piece(fact.piece)} → {fact.card.name or cards.stats(fact.card)}"
    if fact.kind == Kind.INFLUENCE_MOVED:
        return f"{names.piece(fact.source)} → {names.piece(fact.piece)}"
    return names.piece(fact.piece)


def _chores(facts: Iterable[Fact], names: Names) -> str:
    """One sentence for each kind of chore, so that six deaths take one line."""
    alike: dict[Kind, list[Fact]] = {}
    for fact in facts:
        alike.setdefault(fact.kind, []).append(fact)
    told = []
    for kind, group in alike.items():
        listed = counted(_name(fact, names) for fact in group)
        told.append(CHORES[kind](sum(fact.amount for fact in group), listed))
    return " ".join(told)


def paper(facts: Sequence[Fact], names: Names, seats: Sequence[Seat]) -> str:
    """What these seats now do with their paper cards. A screen that serves both names each player."""
    if facts and facts[0].kind in RETURNS:
        return _("Put the cards back as shown.")
    told = []
    for seat in seats:
        if own := [fact for fact in facts if fact.seat == seat and fact.kind in CHORES]:
            listed = _chores(own, names)
            told.append(f"{names.seat(seat)}: {listed}" if len(seats) > 1 else listed)
    return " ".join(told)
