"""A card's abilities in plain words, phrased so that the card-text reader reads them back."""

from typing import NamedTuple, assert_never

from companion.engine import cards
from companion.engine.cards import MOMENTS, Aura, Card, Effect, Fuse, Keyword
from companion.engine.state import Bonus
from companion.web.plumbing.language import _, ngettext, per_language, pgettext
from companion.web.words.targets import MINIONS_OF, acted_on, receiver, scope

ABILITY_RULES = {
    "spell_power": "spell-power",
    "turn_start": "turn-order",
    "turn_end": "turn-order",
    "silenced": "card-anatomy",
    "note": "card-anatomy",
}


@per_language
def ability(name: str) -> str:
    return {
        "charge": _("Charge"),
        "intercept": _("Intercept"),
        "frenzy": _("Frenzy"),
        "spell_power": _("Spell Power"),
        "entry": _("Entry"),
        "deathrattle": _("Deathrattle"),
        "fuse": _("Fuse"),
        "auras": _("Aura"),
        "turn_start": _("At the start of your turn"),
        "turn_end": _("At the end of your turn"),
        "effects": _("Spell"),
        "silenced": _("Silenced"),
        "note": _("Note"),
    }[name]


def ability_rule(name: str) -> str:
    return ABILITY_RULES.get(name, name)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _listed(parts: list[str]) -> str:
    return _("%(some)s and %(last)s", some=", ".join(parts[:-1]), last=parts[-1]) if len(parts) > 1 else "".join(parts)


def bonuses(attack: int, health: int, keywords: tuple[Keyword, ...]) -> str:
    granted = {
        "charge": pgettext("granted", "Charge"),
        "intercept": pgettext("granted", "Intercept"),
        "frenzy": pgettext("granted", "Frenzy"),
    }
    if (attack and health) or not (attack or health or keywords):
        numbers = [f"{signed(attack)}/{signed(health)}"]
    else:
        numbers = [_("%(change)s Attack", change=signed(attack))] if attack else []
        numbers += [_("%(change)s Health", change=signed(health))] if health else []
    return _listed(numbers + [granted[keyword] for keyword in keywords])


def _for_now(words: str, this_turn: bool) -> str:
    return _("%(effect)s this turn", effect=words) if this_turn else words


def bonus(line: Bonus) -> str:
    if line.set_attack is None and line.set_health is None:
        return _for_now(bonuses(line.attack, line.health, line.keywords), line.this_turn)
    numbers = ((_("Attack"), line.set_attack), (_("Health"), line.set_health))
    return _for_now(", ".join(f"{stat} = {value}" for stat, value in numbers if value is not None), line.this_turn)


def _set(effect: cards.SetStats) -> str:
    whom = acted_on(effect.to)
    parts = []
    if effect.attack is not None:
        parts.append(_("set the Attack of %(whom)s to %(number)s", whom=whom, number=effect.attack))
    if effect.health is not None:
        parts.append(_("set the Health of %(whom)s to %(number)s", whom=whom, number=effect.health))
    return _listed(parts)


def _for_player(effect: cards.Draw | cards.Crystals) -> str:
    count, own = abs(effect.amount), effect.to == "own_hero"
    if isinstance(effect, cards.Draw):
        what = ngettext("%(num)s card", "%(num)s cards", count)
        words = _("draw %(cards)s", cards=what) if own else _("your opponent draws %(cards)s", cards=what)
    else:
        what = ngettext("%(num)s crystal", "%(num)s crystals", count)
        if effect.amount < 0:
            words = (
                _("lose %(crystals)s", crystals=what) if own else _("your opponent loses %(crystals)s", crystals=what)
            )
        else:
            words = (
                _("gain %(crystals)s", crystals=what) if own else _("your opponent gains %(crystals)s", crystals=what)
            )
        words = _("%(effect)s permanently", effect=words) if effect.lasting else _for_now(words, own)
    # Only a script's card sends these anywhere but to one player.
    return words if effect.to in cards.HEROES_ONLY else f"{words} ({receiver(effect.to)})"


def _summon(effect: cards.Summon) -> str:
    card = effect.card
    slots = {"count": effect.count, "stats": stats(card), "name": card.name or ""}
    words = " ".join(_("summon %(count)s × %(stats)s %(name)s", **slots).replace(" 1 × ", " ").split())
    words += f" ({text(card)})" if card.abilities() else ""
    return words if effect.to == "own_hero" else _("%(effect)s for your opponent", effect=words)


def effect(one: Effect) -> str:
    match one:
        case cards.Damage():
            return ngettext(
                "deal %(num)s damage to %(whom)s", "deal %(num)s damage to %(whom)s", one.amount, whom=receiver(one.to)
            )
        case cards.Heal():
            return _("restore %(amount)s Health to %(whom)s", amount=one.amount, whom=receiver(one.to))
        case cards.Buff():
            gift = bonuses(one.attack, one.health, one.keywords)
            whom = receiver(MINIONS_OF.get(one.to, one.to))
            return _for_now(_("give %(whom)s %(bonus)s", whom=whom, bonus=gift), one.this_turn)
        case cards.SetStats():
            return _for_now(_set(one), one.this_turn)
        case cards.Destroy():
            return _("destroy %(whom)s", whom=acted_on(one.to))
        case cards.Silence():
            return _("silence %(whom)s", whom=acted_on(one.to))
        case cards.ReturnToHand():
            return _("return %(whom)s to its owner's hand", whom=acted_on(one.to))
        case cards.SwitchSides():
            return _("move %(whom)s to the other side", whom=acted_on(one.to))
        case cards.Remove():
            return _("remove %(whom)s from the table", whom=acted_on(one.to))
        case cards.Draw() | cards.Crystals():
            return _for_player(one)
        case cards.Summon():
            return _summon(one)
        case cards.Manual():
            return one.text.rstrip(".")
        case _:
            assert_never(one)


def aura(one: Aura) -> str:
    who = {
        "own_minions": _("Your minions"),
        "other_own_minions": _("Your other minions"),
        "enemy_minions": _("Enemy minions"),
        "all_minions": _("All minions"),
        "other_minions": _("All other minions"),
    }[one.to]
    return _("%(minions)s have %(bonus)s", minions=who, bonus=bonuses(one.attack, one.health, one.keywords))


class Line(NamedTuple):
    """One thing that a card does. `left` marks what the players carry out themselves."""

    ability: str
    words: str
    left: bool = False
    value: object = None


def lines(card: Card) -> list[Line]:
    found = [Line(keyword, ability(keyword)) for keyword in card.keywords]
    if card.spell_power:
        found.append(Line("spell_power", f"{ability('spell_power')} +{card.spell_power}"))
    found += [Line("auras", aura(one), value=one) for one in card.auras]
    if card.fuse and (card.fuse.attack or card.fuse.keywords):
        gift = Fuse(card.fuse.attack, card.fuse.keywords)
        found.append(Line("fuse", f"{ability('fuse')}: {bonuses(gift.attack, 0, gift.keywords)}", value=gift))
    for moment in MOMENTS:
        for one in card.at(moment):
            words = effect(one)
            words = words[:1].upper() + words[1:] if moment == "effects" else f"{ability(moment)}: {words}"
            found.append(Line(moment, words, isinstance(one, cards.Manual), one))
    return found + ([Line("note", card.note.rstrip("."), left=True, value=card.note)] if card.note else [])


def text(card: Card) -> str:
    return " ".join(f"{line.words}." for line in lines(card))


def gist(card: Card) -> str:
    """A spell's first effect, short enough for a small tile."""
    match card.effects[:1]:
        case (cards.Damage(to, amount),):
            return ngettext("%(num)s damage", "%(num)s damage", amount) + ("" if to == "any" else f" · {scope(to)}")
        case (cards.Heal(to, amount),):
            return _("heal %(amount)s", amount=amount) + ("" if to == "any" else f" · {scope(to)}")
        case (cards.Buff() as buff,):
            return _for_now(bonuses(buff.attack, buff.health, buff.keywords), buff.this_turn)
    return text(card)


def stats(card: Card) -> str:
    return f"{card.attack}/{card.health}"


def title(card: Card) -> str:
    if card.name and card.name.strip():
        return card.name
    return _("Unnamed %(stats)s", stats=stats(card)) if card.kind == "minion" else _("Unnamed spell")
