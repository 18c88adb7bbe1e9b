"""This module restates a question about the live position, and describes its minions. Names are never inflected."""

from companion.engine.cards import Card
from companion.engine.state import Minion, State
from companion.rulebook.table_questions.about_moves import ANYONE, HERO, AskedMove
from companion.rulebook.table_questions.mentions import SPELLS
from companion.web.common.language import _
from companion.web.words.card_words import ability
from companion.web.words.names import Names


def minion_summary(minion: Minion, names: Names) -> str:
    traits = [*["silenced"] * minion.silenced, *minion.keywords]
    words = [f"{names.piece(minion.piece)} {minion.attack}/{minion.health}", *map(ability, traits)]
    return " · ".join(words) + "."


def minion_details(minion: Minion, names: Names) -> str:
    """Describe a minion and what has happened to it. This is shown when a question names it but isn't understood."""
    notes = [
        _("Damage taken: %(count)s.", count=minion.damage) if minion.damage else "",
        _("It has attacked this turn.") if minion.attacks_made else "",
        _("It has just arrived, and is exhausted.")
        if minion.just_arrived
        and not (minion.attacks_left or minion.attacks_made or {"charge", "rush"} & {*minion.keywords})
        else "",
    ]
    return " ".join([minion_summary(minion, names), *filter(None, notes)])


def _actor(one: AskedMove, state: State, names: Names, spells: dict[str, Card]) -> str:
    others = {ANYONE: names.seat(one.seat), HERO: _("Hero Attack"), **dict.fromkeys(SPELLS, _("Spell"))}
    card = spells.get(one.actor)
    return others.get(one.actor) or (card and card.name) or names.piece(state.piece(one.actor))


def label(one: AskedMove, state: State, names: Names, spells: dict[str, Card]) -> str:
    """Label a move with stats and owners, so that it can be told from other moves with the same names."""

    def told_apart(piece: str, name: str) -> str:
        minion = state.minion(piece)
        return f"{name} {minion.attack}/{minion.health} ({names.seat(minion.side)})" if minion else name

    actor = told_apart(one.actor, _actor(one, state, names, spells))
    move = f"{actor} → {told_apart(one.target, names.piece(state.piece(one.target)))}" if one.target else actor
    return restated(one, state, names, spells, False) if one.asks in ("die", "survive") else f"{move}:"


def restated(one: AskedMove, state: State, names: Names, spells: dict[str, Card], is_later: bool) -> str:
    actor, target = _actor(one, state, names, spells), names.piece(state.piece(one.target))
    about = names.piece(state.piece(one.about))
    is_aimed = one.actor in (HERO, *SPELLS) or one.actor in spells
    if one.asks == "has":
        asked = f"{actor}: {ability(one.about)}?"
    elif one.asks == "must":
        asked = _("Must %(target)s be attacked first?", target=target)
    elif one.asks == "ignore":
        asked = _("Can %(target)s be ignored?", target=target)
    elif one.asks == "kill":
        asked = _("Can %(actor)s kill %(target)s?", actor=actor, target=target)
    elif one.asks == "die":
        asked = _("If %(actor)s attacks %(target)s, does %(who)s die?", actor=actor, target=target, who=about)
    elif one.asks == "survive":
        asked = _("If %(actor)s attacks %(target)s, does %(who)s survive?", actor=actor, target=target, who=about)
    elif is_aimed and one.target:
        asked = _("Can %(actor)s be aimed at %(target)s?", actor=actor, target=target)
    elif is_aimed:
        asked = _("Can %(actor)s be used?", actor=actor)
    elif one.target:
        asked = _("Can %(actor)s attack %(target)s?", actor=actor, target=target)
    else:
        asked = _("Can %(actor)s attack?", actor=actor)
    return (
        _("Next turn of %(player)s: %(question)s", player=names.seat(one.seat), question=asked) if is_later else asked
    )
