"""This module words table options and turn limits, and labels the counts and the sources of damage."""

from companion.engine.state import HERO_HEALTH, Options
from companion.storage.records import TableRecord
from companion.web.common.language import _, ngettext
from companion.web.common.render_cache import per_language

_CHANGES_NAMED = 2


def goal() -> str:
    return _("Bring the other hero from %(health)s to 0.", health=HERO_HEALTH)


def is_changed(name: str, options: Options) -> bool:
    return bool(getattr(options, name) != getattr(Options(), name))


def changes(record: TableRecord, options: Options) -> str:
    """Say briefly how this table differs from the defaults, or return an empty string if it doesn't."""
    unusual = {
        "free_order": _("free order"),
        "intercept_stops_spells": _("spells ignore Intercept"),
        "intercept_stops_hero": _("hero ignores Intercept"),
        "overdraw_burns": _("eleventh card discarded"),
        "empty_deck_locks_hand": _("empty deck locks"),
        "own_die": _("own die"),
    }
    found = [words for name, words in unusual.items() if is_changed(name, options)]
    if record.turn_limit:
        found.append(_("%(time)s a turn", time=clock(record.turn_limit)))
    if record.house_rules:
        found.append(ngettext("%(num)s house rule", "%(num)s house rules", len(record.house_rules)))
    unnamed = len(found) - _CHANGES_NAMED
    return " · ".join(found[:_CHANGES_NAMED] + [f"+{unnamed}"] * (unnamed > 0))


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
