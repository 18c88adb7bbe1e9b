"""These functions describe a card and its abilities in the reader's language."""

from companion.cardtext import describing
from companion.cardtext.describing import AbilityLine, capitalised
from companion.cardtext.phrases import Phrases
from companion.cardtext.phrases import signed as signed
from companion.engine import cards, rules
from companion.engine.cards import KEYWORDS, Card, Effect, Effects, Test, Trigger, Whom
from companion.engine.rules import Rule
from companion.engine.state import Bonus
from companion.web.common.language import _, current

ABILITY_RULES: dict[str, Rule] = {
    **{keyword: rules.keyword_rule(keyword) for keyword in KEYWORDS},
    "spell_power": Rule.SPELL_POWER,
    "turn_start": Rule.TURN_ORDER,
    "turn_end": Rule.TURN_ORDER,
    "prices": Rule.COSTS,
    "silenced": Rule.SILENCE,
    "note": Rule.CARD_ANATOMY,
}


def ability(name: str) -> str:
    return describing.name(name, current())


def ability_rule(name: str) -> str:
    return str(ABILITY_RULES[name].value) if name in ABILITY_RULES else name


def bonus(line: Bonus) -> str:
    numbers = (("attack", line.set_attack), ("health", line.set_health))
    words = ", ".join(f"{ability(stat)} = {value}" for stat, value in numbers if value is not None)
    return (words or describing.gifts(line, current())) + describing.duration(line, current())


def effect(one: Effect) -> str:
    return effects((one,))


def effects(some: Effects) -> str:
    return describing.effects(some, current())


def event(trigger: Trigger) -> str:
    return describing.event(trigger, current())


def condition(test: Test) -> str:
    return describing.test(test, current())


def scope(to: Whom) -> str:
    """Name the targets of an effect, capitalised for use as a label."""
    return capitalised(describing.piece(to, current()))


def lines(card: Card) -> tuple[AbilityLine, ...]:
    return describing.lines(card, current())


def text(card: Card) -> str:
    return describing.text(card, current())


def gist(card: Card) -> str:
    """Describe a spell's first effect briefly, for a small tile. With no short form, return the card's whole text."""
    match card.effects[:1]:
        case (cards.Damage(to, int(amount), False),):
            words = Phrases(current()).counted("damage", str(amount))
        case (cards.Heal(to, int(amount), False),):
            words = _("heal %(amount)s", amount=amount)
        case (cards.Buff(attack=int(), health=int()) as buff,):
            return describing.gifts(buff, current()) + describing.duration(buff, current())
        case _:
            return text(card)
    return words if to == "any" else f"{words} · {scope(to)}"


def stats(card: Card) -> str:
    return f"{card.attack}/{card.health}"


def title(card: Card) -> str:
    if card.name and card.name.strip():
        return card.name
    return _("Unnamed %(stats)s", stats=stats(card)) if card.kind == "minion" else _("Unnamed spell")
