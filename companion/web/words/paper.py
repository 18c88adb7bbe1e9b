"""What a move asks the players to do with their paper cards."""

from collections.abc import Iterable, Sequence

from companion.engine.facts import Fact, Kind
from companion.engine.state import Seat
from companion.web.plumbing.language import _, ngettext
from companion.web.words import cards
from companion.web.words.names import Names


def _chore(fact: Fact, names: Names) -> str:
    name, count = names.piece(fact.piece), fact.amount
    match fact.kind:
        case Kind.DREW:
            return _("Draw a card.") if count == 1 else ngettext("Draw %(num)s card.", "Draw %(num)s cards.", count)
        case Kind.DRAW_SKIPPED:
            return _("Your hand is full: skip the draw.")
        case Kind.DRAW_BURNED:
            return _("Your hand is full: discard %(count)s from the deck.", count=count)
        case Kind.DECK_EMPTY:
            return _("Your deck is empty: no draw.")
        case Kind.SPELL_DISCARDED | Kind.PAID_FOR_CARD:
            return _("Discard the card you played.")
        case Kind.INFLUENCE_LAID:
            return _("Lay the card on %(name)s.", name=name)
        case Kind.INFLUENCE_DISCARDED:
            return _("Discard your influence card from %(name)s.", name=name)
        case Kind.DISCARDED:
            return _("Discard %(name)s.", name=name)
        case Kind.SET_ASIDE:
            return _("Put %(name)s beside the deck.", name=name)
        case Kind.SUMMONED if fact.card:
            return _("Take %(name)s from beside the deck.", name=fact.card.name or cards.stats(fact.card))
        case Kind.RETURNED:
            return _("Take %(name)s back into your hand.", name=name)
        case Kind.SWITCHED_SIDES:
            return _("Move %(name)s to your side.", name=name)
        case _:
            return ""


def paper(facts: Sequence[Fact], names: Names, seats: Iterable[Seat]) -> str:
    """What these seats now do with their paper cards. A screen that serves both names each player."""
    if facts and facts[0].kind in (Kind.UNDONE, Kind.REWOUND):
        return _("Put the cards back as shown.")
    seats = list(seats)
    told = []
    for seat in seats:
        chores = [chore for fact in facts if fact.seat == seat and (chore := _chore(fact, names))]
        listed = " ".join(
            chore if chores.count(chore) == 1 else f"{chore[:-1]} ×{chores.count(chore)}."
            for chore in dict.fromkeys(chores)
        )
        if listed:
            told.append(f"{names.seat(seat)}: {listed}" if len(seats) > 1 else listed)
    return " ".join(told)
