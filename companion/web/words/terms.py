"""Table options, proposals and times, in words."""

from companion.web.plumbing.kept import per_language
from companion.web.plumbing.language import _


def option(name: str) -> str:
    return {
        "free_order": _("Free order of actions"),
        "intercept_stops_spells": _("Intercept stops spells"),
        "intercept_stops_hero": _("Intercept stops the Hero Attack"),
        "overdraw_burns": _("A full hand burns the draw"),
        "empty_deck_locks_hand": _("An empty deck locks the hand"),
        "own_die": _("We roll our own die"),
    }[name]


def option_meaning(name: str, value: bool) -> str:
    on, off = {
        "free_order": (_("Cards and attacks come in any order."), _("Cards first, then Hero Attack, then minions.")),
        "intercept_stops_spells": (_("Aimed damage spells must hit Intercept."), _("Spells ignore Intercept.")),
        "intercept_stops_hero": (_("The Hero Attack must hit Intercept."), _("The Hero Attack ignores Intercept.")),
        "overdraw_burns": (_("An eleventh card is discarded."), _("An eleventh card stays on the deck.")),
        "empty_deck_locks_hand": (_("With no deck, no card can be played."), _("With no deck, your hand still plays.")),
        "own_die": (_("You roll a die and tap the result."), _("The app rolls, and both phones see it.")),
    }[name]
    return on if value else off


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"


def turn_limit(seconds: int) -> str:
    return _("Turn limit: %(time)s.", time=clock(seconds)) if seconds else _("No turn limit.")


@per_language
def field(name: str) -> str:
    return {
        "health": _("Hero health"),
        "crystals": _("Crystals owned"),
        "ready": _("Crystals ready"),
        "hand": _("Cards in hand"),
        "deck": _("Cards in deck"),
        "discard": _("Cards discarded"),
        "swapped": _("Cards swapped"),
        "damage": _("Damage tokens"),
        "attacks_left": _("Attacks left"),
    }[name]


def damage_source(name: str) -> str:
    return {
        "minions": _("Minions"),
        "spells": _("Spells"),
        "hero": _("Hero Attack"),
        "abilities": _("Abilities"),
        "by_hand": _("By hand"),
    }[name]
