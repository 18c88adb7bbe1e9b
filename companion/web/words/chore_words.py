"""This module words the chores, which are what players must do with their paper cards after a move.

Each sentence must fit the strip, which is the message area in the middle of the board.
"""

from collections.abc import Callable
from typing import Literal

from companion.web.common.language import _, ngettext

Task = Literal[
    "stand_all", "draw", "skip_draw", "burn", "no_deck", "discard_from_hand", "discard_at_random", "discard_played",
    "summon", "copy", "put_back", "keep", "switch", "transform", "sideways", "stand",
    "discard", "set_aside", "to_hand", "take_off",
    "lay_influence", "discard_influence", "move_influence", "restore_influence", "lift_influence",
    "lay_beside", "lift_beside", "laid_to_hand", "laid_away", "restore_laid",
    "take_back", "undraw", "undiscard", "untransform",
]  # fmt: skip

# Each function takes the number of cards and their names.
_WORDS: dict[Task, Callable[[int, str], str]] = {
    "stand_all": lambda _count, _names: _("Stand your cards up."),
    "draw": lambda count, _names: (
        _("Draw a card.") if count == 1 else ngettext("Draw %(num)s card.", "Draw %(num)s cards.", count)
    ),
    "skip_draw": lambda _count, _names: _("Your hand is full: skip the draw."),
    "burn": lambda count, _names: _("Full hand: discard %(count)s from the deck.", count=count),
    "no_deck": lambda _count, _names: _("Your deck is empty: no draw."),
    "discard_from_hand": lambda count, _names: ngettext(
        "Discard %(num)s card from your hand.", "Discard %(num)s cards from your hand.", count
    ),
    "discard_at_random": lambda count, _names: ngettext(
        "Discard %(num)s random card from hand.", "Discard %(num)s random cards from hand.", count
    ),
    "discard_played": lambda _count, _names: _("Discard the card you played."),
    "summon": lambda _count, names: _("From beside the deck: %(name)s.", name=names),
    "copy": lambda _count, names: _("Lay out a stand-in for %(name)s.", name=names),
    "put_back": lambda _count, names: _("Put %(name)s back on the table.", name=names),
    "keep": lambda _count, names: _("Leave %(name)s on the table.", name=names),
    "switch": lambda _count, names: _("Move %(name)s to your side.", name=names),
    "transform": lambda _count, names: _("Same card: %(name)s.", name=names),
    "sideways": lambda _count, names: _("Turn %(name)s sideways.", name=names),
    "stand": lambda _count, names: _("Stand %(name)s up again.", name=names),
    "discard": lambda _count, names: _("Discard %(name)s.", name=names),
    "set_aside": lambda _count, names: _("Put %(name)s beside the deck.", name=names),
    "to_hand": lambda _count, names: _("Take %(name)s into your hand.", name=names),
    "take_off": lambda _count, names: _("Take %(name)s off the table.", name=names),
    "lay_influence": lambda _count, names: _("Lay the card on %(name)s.", name=names),
    "discard_influence": lambda _count, names: _("Discard %(name)s.", name=names),
    "move_influence": lambda _count, names: _("Move the card: %(name)s.", name=names),
    "restore_influence": lambda _count, names: _("Lay back: %(name)s.", name=names),
    "lift_influence": lambda _count, names: _("Take the card off %(name)s.", name=names),
    "lay_beside": lambda _count, _names: _("Lay the card beside your hero."),
    "lift_beside": lambda _count, _names: _("Take the card from beside your hero."),
    "laid_to_hand": lambda _count, _names: _("Take that card into your hand."),
    "laid_away": lambda _count, _names: _("Take that card off the table."),
    "restore_laid": lambda _count, _names: _("Lay the card back beside your hero."),
    "take_back": lambda _count, _names: _("Take the card back into your hand."),
    "undraw": lambda count, _names: ngettext(
        "Put %(num)s card back on the deck.", "Put %(num)s cards back on the deck.", count
    ),
    "undiscard": lambda count, _names: ngettext(
        "Take %(num)s discarded card back.", "Take %(num)s discarded cards back.", count
    ),
    "untransform": lambda _count, names: _("It is %(name)s again.", name=names),
}
# These shorter forms are used when the line above has just named the card.
_OF_THAT_CARD: dict[Task, Callable[[], str]] = {
    "sideways": lambda: _("Turn it sideways."),
    "stand": lambda: _("Stand it up again."),
    "discard": lambda: _("Discard it."),
    "discard_played": lambda: _("Discard it."),
    "set_aside": lambda: _("Put it beside the deck."),
    "summon": lambda: _("Take it from beside the deck."),
    "to_hand": lambda: _("Take it into your hand."),
    "take_back": lambda: _("Take the card back into your hand."),
    "put_back": lambda: _("Put it back on the table."),
    "switch": lambda: _("Move it to your side."),
}


def chore(task: Task, count: int, names: str) -> str:
    return _WORDS[task](count, names)


def of_that_card(task: Task) -> str:
    """Return the chore worded without the card's name, or an empty string if it has no such form."""
    return _OF_THAT_CARD[task]() if task in _OF_THAT_CARD else ""
