"""This module words the facts in the game's log, and the arithmetic behind them.

The sentences are in the present tense, because the Polish past tense would need each player's gender.
"""

from collections.abc import Sequence
from typing import assert_never

from companion.engine.facts import Fact, Kind, credited_card, refusal_in
from companion.engine.refusals import Reason
from companion.engine.rules import Rule
from companion.engine.state import Part
from companion.web.common.language import _, ngettext
from companion.web.words import card_words, dispute_words, option_words, refusal_words
from companion.web.words.names import Names


def sentence(fact: Fact, names: Names) -> str:
    said = {"player": names.seat(fact.seat), "name": names.piece(fact.piece), "source": names.piece(fact.source)}
    count = fact.amount
    match fact.kind:
        case Kind.STARTER_TOSSED:
            return _("The coin says that %(player)s starts", **said)
        case Kind.STARTER_CHOSEN:
            return _("%(player)s goes first", **said)
        case Kind.OPTION_SET:
            return _(
                "Table option: %(meaning)s",
                meaning=option_words.option_meaning(fact.text, bool(fact.after)).rstrip("."),
            )
        case Kind.SWAPPED:
            return ngettext("%(player)s swaps %(num)s card", "%(player)s swaps %(num)s cards", count, **said)
        case Kind.STARTED:
            return _("The game begins")
        case Kind.TURN_ENDED:
            return _("%(player)s ends the turn", **said)
        case Kind.TURN_TAKEN:
            return _("%(player)s starts their turn without waiting", **said)
        case Kind.TURN_BEGAN:
            return ngettext(
                "%(player)s begins with %(num)s crystal", "%(player)s begins with %(num)s crystals", count, **said
            )
        case Kind.DREW:
            return ngettext("%(player)s draws %(num)s card", "%(player)s draws %(num)s cards", count, **said)
        case Kind.DRAW_SKIPPED:
            return _("%(player)s has a full hand, and skips the draw", **said)
        case Kind.DRAW_BURNED:
            return ngettext(
                "%(player)s has a full hand, and burns %(num)s card",
                "%(player)s has a full hand, and burns %(num)s cards",
                count,
                **said,
            )
        case Kind.DECK_EMPTY:
            return _("%(player)s has nothing left to draw", **said)
        case Kind.PLAYED:
            return _("%(player)s plays %(card)s for %(cost)s", card=_played(fact, names), cost=count, **said)
        case Kind.PAID:
            return ngettext("%(player)s pays %(num)s crystal", "%(player)s pays %(num)s crystals", count, **said)
        case Kind.PAID_FOR_CARD:
            return _("%(player)s pays %(cost)s for a card", cost=count, **said)
        case Kind.SPELL_DISCARDED:
            return _("The spell goes to the discard pile")
        case Kind.INFLUENCE_LAID:
            return _("%(name)s now bears an influence card: %(source)s", **said)
        case Kind.INFLUENCE_DISCARDED:
            return _(
                "%(player)s discards an influence card: %(card)s",
                card=card_words.title(fact.card) if fact.card else "",
                **said,
            )
        case Kind.ATTACKED:
            return _("%(source)s attacks %(name)s", **said)
        case Kind.ALL_ATTACKED:
            return ngettext(
                "%(player)s attacks %(name)s with %(num)s minion",
                "%(player)s attacks %(name)s with %(num)s minions",
                count,
                **said,
            )
        case Kind.ALL_STOPPED:
            return _stopped(fact, names)
        case Kind.STAYED:
            return _("%(name)s doesn't attack again", **said) if count else _("%(name)s stays back", **said)
        case Kind.HERO_ATTACKED:
            return _("%(player)s: Hero Attack on %(name)s", **said)
        case Kind.FRENZY_FORFEITED:
            return _("%(name)s forfeits its second attack", **said)
        case Kind.DAMAGED:
            return ngettext("%(name)s takes %(num)s damage", "%(name)s takes %(num)s damage", count, **said)
        case Kind.HEALED:
            return _("%(name)s heals %(amount)s", amount=fact.after - fact.before, **said)
        case Kind.DESTROYED:
            return _("%(name)s is destroyed", **said)
        case Kind.DIED:
            return _("%(name)s dies", **said)
        case Kind.DISCARDED:
            return _("%(name)s goes to the discard pile", **said)
        case Kind.SET_ASIDE:
            return _("%(name)s goes back beside the deck", **said)
        case Kind.BONUS_GAINED:
            return _("%(name)s gets %(bonus)s", bonus=card_words.bonus(fact.bonus) if fact.bonus else "", **said)
        case Kind.BONUS_ENDED:
            return _("%(name)s loses %(bonus)s", bonus=card_words.bonus(fact.bonus) if fact.bonus else "", **said)
        case Kind.CRYSTALS_NOW:
            return _("%(player)s: crystals %(change)s this turn", change=card_words.signed(count), **said)
        case Kind.CRYSTALS_NEXT_TURN:
            return _("%(player)s: crystals %(change)s next turn", change=card_words.signed(count), **said)
        case Kind.CRYSTALS_OWNED:
            return _("%(player)s: crystals %(change)s for good", change=card_words.signed(count), **said)
        case Kind.SUMMONED:
            return _("%(player)s summons %(card)s", card=_played(fact, names), **said)
        case Kind.NO_ROOM:
            return ngettext(
                "%(player)s has no room for %(num)s minion", "%(player)s has no room for %(num)s minions", count, **said
            )
        case Kind.SILENCED:
            return _("%(name)s is silenced", **said)
        case Kind.RETURNED:
            return _("%(name)s returns to hand", **said)
        case Kind.REMOVED:
            return _("%(name)s leaves the table", **said)
        case Kind.SWITCHED_SIDES:
            return _("%(name)s changes sides", **said)
        case Kind.TRIGGERED:
            return _("%(name)s: “%(ability)s” acts", ability=card_words.ability(fact.text), **said)
        case Kind.NO_TARGET:
            return _("%(name)s has no legal target, so that effect is skipped", **said)
        case Kind.PROMPTED:
            return _("For the players to carry out: %(text)s", text=fact.text)
        case Kind.ANSWERED:
            return (
                _("%(source)s aims at %(name)s", **said)
                if fact.piece
                else _("%(player)s finishes the effect (%(source)s)", **said)
            )
        case Kind.SKIPPED:
            return _("%(player)s skips the ability (%(source)s)", **said)
        case Kind.CHOSE:
            return _("%(source)s: choice %(number)s", number=count, **said)
        case Kind.ROLLED:
            result = said["name"] if fact.piece else fact.text.removeprefix("#")
            return _("The roll, one in %(count)s, gives: %(result)s", count=count, result=result)
        case Kind.UNMET:
            return _("%(source)s: the condition isn't met", **said)
        case Kind.AFFECTED:
            whom = f" → {said['name']}" if fact.piece else ""
            return f"{said['source']}{whom}: {card_words.effect(fact.effect) if fact.effect else ''}"
        case Kind.PREVENTED:
            return _("%(name)s is immune, and takes no damage", **said)
        case Kind.SHIELD_BROKEN:
            return _("%(name)s loses its Shield instead of taking damage", **said)
        case Kind.REVEALED:
            return _("%(name)s loses Stealth", **said)
        case Kind.THAWED:
            return _("%(name)s thaws", **said)
        case Kind.REBORN:
            return _("%(name)s is reborn with 1 Health", **said)
        case Kind.COPIED:
            return _("%(player)s summons a copy: %(card)s", card=_played(fact, names), **said)
        case Kind.TRANSFORMED:
            return _("%(name)s turns into %(card)s", card=card_words.title(fact.card) if fact.card else "", **said)
        case Kind.HEALTH_SET:
            return _("%(name)s now has %(amount)s Health", amount=count, **said)
        case Kind.DISCARDED_FROM_HAND:
            return ngettext("%(player)s discards %(num)s card", "%(player)s discards %(num)s cards", count, **said)
        case Kind.DISCARDED_AT_RANDOM:
            return ngettext(
                "%(player)s discards %(num)s random card", "%(player)s discards %(num)s random cards", count, **said
            )
        case Kind.OVERLOADED:
            return _("%(player)s: Overload %(amount)s, for the next turn", amount=count, **said)
        case Kind.LOCKED:
            return ngettext(
                "%(player)s has %(num)s crystal locked", "%(player)s has %(num)s crystals locked", count, **said
            )
        case Kind.PLACED:
            return _("%(name)s moves to place %(number)s in its row", number=count, **said)
        case Kind.COUNTED:
            return f"{said['name']}: {fact.text} {fact.before} → {fact.after}"
        case Kind.LAID_BESIDE if fact.rule is Rule.SPELLS:
            return _("%(player)s lays a spell beside the hero: %(card)s", card=_laid(fact), **said)
        case Kind.LAID_BESIDE:
            return _("%(player)s lays beside the hero: %(card)s", card=_laid(fact), **said)
        case Kind.TURNED_UP:
            return _("%(player)s turns a card face up: %(card)s", card=_laid(fact), **said)
        case Kind.LAID_RETURNED:
            return _("%(player)s takes back into hand: %(card)s", card=_laid(fact), **said)
        case Kind.LAID_TAKEN:
            return _("%(player)s takes away from the hero: %(card)s", card=_laid(fact), **said)
        case Kind.BROUGHT_BACK:
            return _("Correction: %(name)s is back on the table", **said)
        case Kind.INFLUENCE_RESTORED:
            card = card_words.title(fact.card) if fact.card else ""
            return _("%(name)s bears its influence card again: %(card)s", card=card, **said)
        case Kind.INFLUENCE_MOVED:
            return _("Correction: an influence card moves from %(source)s to %(name)s", **said)
        case Kind.CORRECTED:
            slots = {"field": option_words.field(fact.text), "before": fact.before, "after": fact.after}
            return _("Correction, %(name)s: %(field)s %(before)s → %(after)s", **slots, **said)
        case Kind.COUNT_TAKEN if fact.before == fact.after:
            return _("The count is taken over")
        case Kind.COUNT_TAKEN:
            return _("The count is taken over: turn %(number)s", number=fact.after)
        case Kind.REPAIRED:
            return _repaired(fact, names)
        case Kind.OVERRIDDEN:
            if passed := refusal_in(fact):
                why = refusal_words.why(passed, names).rstrip(".")
                return _("A card lets %(player)s override: “%(why)s”", why=why, **said)
            return _("%(player)s overrides a rule: a card allows it", **said)
        case Kind.UNDONE | Kind.REWOUND | Kind.AMENDED | Kind.STRUCK_OUT | Kind.RESTORED:
            return dispute_words.history_change_sentence(fact, names)
        case Kind.REWIND_DECLINED:
            return _("%(player)s declines to go back to before entry %(number)s", player=said["player"], number=count)
        case Kind.HOUSE_RULE_ADDED:
            return _("House rule: “%(text)s”", text=fact.text)
        case Kind.HOUSE_RULE_DROPPED:
            return _("No longer a house rule: “%(text)s”", text=fact.text)
        case Kind.TURN_LIMIT_SET:
            return option_words.turn_limit(count).rstrip(".")
        case Kind.CHALLENGED | Kind.CHALLENGE_REFUSED | Kind.CHALLENGE_ENDED | Kind.LEFT_STANDING | Kind.COIN_TOSSED:
            return dispute_words.challenge_sentence(fact, names)
        case Kind.CONCEDED:
            return _("%(player)s concedes", **said)
        case Kind.WON:
            return _("%(player)s wins", **said)
        case Kind.DRAWN:
            return _("Both heroes fall: a draw")
        case Kind.DRAW_AGREED:
            return _("The players agree on a draw")
        case _:
            assert_never(fact.kind)


def _played(fact: Fact, names: Names) -> str:
    card = fact.card
    if card and card.kind == "minion" and not (fact.piece and fact.piece.stats):
        return f"{names.piece(fact.piece)} {card_words.stats(card)}"
    return names.piece(fact.piece) if not card or card.name or card.kind == "minion" else _("a spell")


def _stopped(fact: Fact, names: Names) -> str:
    refusal = refusal_in(fact)
    assert refusal
    match refusal.reason:
        case Reason.MINION_GONE:
            return _("The attacks stop: the target is gone")
        case Reason.GAME_OVER:
            return _("The attacks stop: the game is over")
        case Reason.PROMPT_WAITING:
            return _("The attacks stop: an effect is waiting (%(name)s)", name=names.piece(refusal.piece))
        case _:
            return _("The attacks stop. %(why)s", why=refusal_words.why(refusal, names).rstrip("."))


def _repaired(fact: Fact, names: Names) -> str:
    said = {"source": names.piece(fact.source), "card": _played(fact, names)}
    if not (fact.text and fact.card):
        return _("Correction: %(source)s is really %(card)s", **said)
    if fact.text == "cost" or not fact.amount:
        crystals = _("Crystals are unchanged")
    elif (short := fact.amount - fact.before) > 0:
        crystals = _("Crystals %(before)s → 0, which is %(short)s too few", before=fact.before, short=short)
    else:
        crystals = _("Crystals %(before)s → %(after)s", before=fact.before, after=fact.after)
    return _("Correction: %(card)s costs %(cost)s. %(crystals)s", cost=fact.card.cost, crystals=crystals, **said)


def _laid(fact: Fact) -> str:
    return fact.text or (_("a face-up card") if fact.after else _("a face-down card"))


def _term(part: Part, names: Names) -> str:
    number = f"{'−' if part.amount < 0 else '+'} {abs(part.amount)}"
    source = names.piece(part.source)
    if part.rule is Rule.SPELL_POWER:
        return _("%(number)s Spell Power from %(source)s", number=number, source=source)
    if part.rule is Rule.CHANCE:
        return _("%(number)s rolled", number=number)
    if part.rule is Rule.CONDITIONS:
        return _("%(number)s counted", number=number)
    if part.rule is Rule.ATTACK_FLOOR:
        return _("%(number)s as Attack stops at 0", number=number)
    return f"{number} ({card_words.ability('fuse') if part.rule is Rule.FUSE else source})"


def _sum(fact: Fact, names: Names) -> str:
    printed = fact.amount - sum(part.amount for part in fact.parts)
    added = " ".join(_term(part, names) for part in fact.parts)
    return f"{printed} {added} = {fact.amount}".removeprefix("0 + ") if added else str(printed)


def arithmetic(fact: Fact, names: Names) -> str:
    """Explain how the fact's numbers were worked out, or return an empty string if there is nothing to explain."""
    change = {name: str(getattr(fact, name)).replace("-", "−") for name in ("before", "after", "amount")}
    if fact.kind in (Kind.DAMAGED, Kind.HEALED):
        if fact.kind == Kind.DAMAGED:
            health = _("Health %(before)s − %(amount)s = %(after)s", **change)
        elif fact.before + fact.amount == fact.after:
            health = _("Health %(before)s + %(amount)s = %(after)s", **change)
        else:
            health = _("Health %(before)s + %(amount)s stops at %(after)s", **change)
        return f"{names.piece(fact.source)}: {_sum(fact, names)}. {health}"
    if fact.kind == Kind.PLAYED and fact.parts:
        return f"{_sum(fact, names)}. {option_words.field('ready')}: {fact.before} → {fact.after}"
    if fact.kind in (Kind.PLAYED, Kind.PAID, Kind.PAID_FOR_CARD, Kind.HERO_ATTACKED, Kind.CRYSTALS_NOW):
        return f"{option_words.field('ready')}: {fact.before} → {fact.after}"
    if fact.kind in (Kind.TURN_BEGAN, Kind.CRYSTALS_OWNED):
        return f"{option_words.field('crystals')}: {fact.before} → {fact.after}"
    if fact.kind in (Kind.DREW, Kind.DISCARDED_FROM_HAND, Kind.DISCARDED_AT_RANDOM):
        return f"{option_words.field('hand')}: {fact.before} → {fact.after}"
    if fact.kind == Kind.TURN_ENDED:
        return _("Crystals left unspent: %(amount)s", **change)
    return names.piece(fact.source) if fact.kind == Kind.BONUS_GAINED else ""


def headline(facts: Sequence[Fact], names: Names) -> str:
    words = sentence(facts[0], names) if facts else _("Nothing happens")
    return f"{names.piece(card)}: {words}" if (card := credited_card(facts)) else words
