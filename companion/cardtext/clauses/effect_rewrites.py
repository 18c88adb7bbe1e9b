"""These functions rewrite a clause that leaves something unsaid, or whose words are not its effect's own fields.

    "Discard your hand"  ->  {"do": "discard", "whole_hand": True, "zone_owner": "you"}
                         ->  Discard("own_hero", amount=Stat(Pick(ref="each"), "hand"))

`@rewrites` registers each function with `effects`, which calls it for the clause's "do" field.
"""

from copy import copy
from typing import Any

from msgspec.structs import replace

from companion.cardtext.clauses import amounts, picks, pronouns, summons
from companion.cardtext.clauses.amounts import ENEMY_HERO, OWN_HERO
from companion.cardtext.clauses.context import Context, Unread, require, require_all_read
from companion.cardtext.clauses.effects import build_effects, rewrites, targets
from companion.cardtext.clauses.picks import AFFECTED, SELF
from companion.cardtext.parsing import Draft
from companion.engine import cards
from companion.engine.cards import PICKS, Card, Effects, Pick, Trigger, ordered, pick_of
from companion.engine.state import MAX_MINIONS
from companion.stems import stem

_IT = [{"ref": "it"}]
_BLANK = Card(kind="minion", cost=None, attack=1, health=1)


def _restated_target(context: Context) -> list[Pick]:
    if not isinstance(context.restated, cards.Directed):
        raise Unread
    return [pick_of(context.restated.to)]


@rewrites("damage", "heal")
def _damage_or_heal(draft: Draft, context: Context) -> None:
    last = context.restated or (context.effects[-1] if context.effects else None)
    if draft.pop("no_verb", False):
        require(last is None or isinstance(last, cards.Damage))
    if draft.pop("elided", False):
        require(isinstance(last, cards.Damage) and (context.restated or "to" in draft))
    if draft.pop("whom_first", False) and isinstance(draft.get("amount"), dict):
        # In "deal to a minion damage equal to this minion's Attack", Polish may mean either of them.
        require(draft["amount"].get("of", {}).get("ref") != "this" or draft["to"][0].get("number") != "one")
    if dealer := draft.pop("dealer", None):
        # The engine's damage always comes from the card itself, so no other dealer can be read.
        require(context.role.third and picks.pick(dealer, context, landing=False) == SELF)
    if draft.pop("suffers", False):
        # "Take 2 damage" may be said to the player or to the minion.
        require(context.role.third)
        draft["to"] = _implied_subject(context)
    if draft.pop("fronted", False):
        # A phrase before the verb is the target only if it says "all". Otherwise it may be the dealer.
        require(draft["to"][0].get("every"))
    if draft.pop("as_hard", False):
        require(context.event == "attacks")
        draft["amount"] = cards.Stat(SELF, "attack")
    if draft.pop("fully", False):
        draft["amount"] = cards.Stat(Pick(ref="each"), "damage")
    if draft.pop("its_attack", False):
        picks.remember_target(source := picks.pick(draft.pop("of"), context), context)
        draft["amount"] = cards.Stat(source, "attack")
        draft["to"] = [_with_it_for_itself(one) for one in draft["to"]]
    if "to" not in draft:
        require(not draft.get("split"))
        draft["to"] = _restated_target(context) if context.restated else [_implied_target(context)]


def _implied_target(context: Context) -> Pick:
    """Let "deal 1 damage" take any target, unless it may be meant for a piece that took part in the event."""
    nobody_else = context.event in ("", "entry", "turn_start", "turn_end") or context.moment == "deathrattle"
    require(not context.role.third or (nobody_else and not (context.event and context.player)))
    require(context.event != "attacked")
    return picks.choose_target(PICKS["any"], context)


def _with_it_for_itself(said: Draft) -> Draft:
    return said | {"anchor": {"ref": "it"}} if said.get("anchor") in ({"ref": "self"}, {"ref": "oneself"}) else said


def rewrite_buff_fields(draft: Draft, context: Context) -> None:
    """Rewrite the fields that say what is given into the fields of a Buff."""
    require(not draft.pop("unsigned", False))
    draft.pop("lasting", None)
    if "shift" in draft:
        stat, shift = draft.pop("stat"), draft.pop("shift")
        draft.update({name: shift for name in ("attack", "health") if stat in (name, "both")})
    _copy_stats(draft, context)
    if draft.pop("less", False):
        draft.update({name: -draft[name] for name in ("attack", "health") if name in draft})
    if quotes := draft.pop("quotes", None):
        given = context.read_quote(_BLANK, "\n".join(quotes))
        timed = tuple(Trigger(edge, OWN_HERO, given.at(edge)) for edge in ("turn_start", "turn_end") if given.at(edge))
        rest = replace(given, keywords=(), spell_power=0, deathrattle=(), triggers=(), turn_start=(), turn_end=())
        require(rest == _BLANK)
        draft.update(deathrattle=given.deathrattle, triggers=given.triggers + timed)
        draft["keywords"] = [*draft.get("keywords", ()), *given.keywords]
        draft["spell_power"] = draft.get("spell_power", 0) + given.spell_power


def _copy_stats(draft: Draft, context: Context) -> None:
    """Rewrite a stat that is taken from another piece, as in "gain its Health" or "copy a minion's Attack"."""
    if draft.pop("borrowed", False):
        of, stat = picks.pick(draft.pop("of"), context, landing=False), draft.pop("stat")
        draft.update({name: cards.Stat(of, name) for name in ("attack", "health") if stat in (name, "both")})


def _implied_subject(context: Context) -> list[Pick]:
    return [pronouns.implied_subject(context)]


@rewrites("buff")
def _buff(draft: Draft, context: Context) -> Effects | None:
    verb, no_verb = draft.pop("verb", None), draft.pop("no_verb", False)
    last = context.effects[-1] if context.effects else None
    if verb == "have" and isinstance(last, cards.Summon) and draft.keys() == {"do", "to", "keywords"}:
        # "Summon a Rat. It has Charge" describes the Rat.
        require(all(one.get("ref") == "it" for one in draft["to"]) and targets(draft["to"], context) == [AFFECTED])
        require(not context.effects[:-1] or not isinstance(context.effects[-2], cards.Summon))
        card = replace(last.card, keywords=ordered((*last.card.keywords, *draft["keywords"])))
        context.effects = (*context.effects[:-1], replace(last, card=card))
        return ()
    if verb == "have" and not (draft.keys() & {"this_turn", "until_next_turn"}):
        # "Has" with no duration is an effect only on a chosen target. Otherwise it describes an aura.
        said = draft.get("to", [{}])[0]
        refers_back = context.chosen_target and (said.get("ref") == "it" or not (context.on_minion or said))
        refers_back = refers_back and not (context.on_minion and context.topic in (SELF, *context.dead_topics))
        require(refers_back or said.get("picked") or (said.get("single") and not context.on_minion))
    rewrite_buff_fields(draft, context)
    if "to" in draft:
        return None
    if no_verb and context.restated:
        draft["to"] = _restated_target(context)
        context.target_unused = False
    elif no_verb and not context.on_minion:
        # A spell that says only "+2/+2" gives that bonus to a chosen minion.
        require(not context.effects and draft.keys() & {"attack", "health"})
        draft["to"] = [picks.choose_target(PICKS["minion"], context)]
    else:
        require(not (no_verb and context.effects))
        draft["to"] = _implied_subject(context)
    return None


@rewrites("set")
def _set(draft: Draft, context: Context) -> None:
    _copy_stats(draft, context)
    if "value" in draft:
        stat, value = draft.pop("stat"), draft.pop("value")["amount"]
        context.letters = context.letters | {"v": value}
        draft.update({name: "v" for name in ("attack", "health") if stat in (name, "both")})
    require(draft.pop("stat", "both") == "both")
    draft.setdefault("to", None)
    draft["to"] = draft["to"] or _implied_subject(context)


@rewrites("double")
def _double(draft: Draft, context: Context) -> None:
    if draft.get("this_turn") and draft["stat"] == "attack":
        draft.update(do="buff", attack=cards.Stat(Pick(ref="each"), draft.pop("stat")))
    _default_target(draft, context)


@rewrites("swap", "ready", "destroy", "rattle")
def _default_target(draft: Draft, context: Context) -> None:
    require(draft["do"] != "swap" or "partner" in draft or draft["stat"] == "both")
    if draft["do"] == "ready" and draft.get("to", _IT) == _IT and context.event in ("attacks", "hero_attack"):
        # After an attack, "may attack again" is about the attacker.
        draft["to"] = [SELF if context.topic in (SELF, Pick(ref="opposite")) else Pick(ref="that")]
    if "to" not in draft:
        draft["to"] = [picks.topic(context)] if draft["do"] in ("destroy", "rattle") else _implied_subject(context)


@rewrites("fight")
def _fight(draft: Draft, context: Context) -> None:
    draft["by"] = picks.pick(draft["by"], context, landing=False) if "by" in draft else _implied_subject(context)[0]
    require(draft["by"].kind != "hero" and (draft["by"].ref or draft["by"].how != "all"))


@rewrites("silence")
def _silence(draft: Draft, context: Context) -> Effects | None:
    if not draft.pop("and_destroy", False):
        return None
    silenced = build_effects(draft, context)
    return silenced + build_effects({"do": "destroy", "to": [picks.topic(context)]}, context)


@rewrites("return_to_hand")
def _return(draft: Draft, context: Context) -> None:
    hand = draft.pop("hand", None)
    draft["to"] = found = targets(draft["to"], context, cards.ReturnToHand)
    sides = {
        "own" if to == SELF else context.chosen_target.side if to.ref == "target" and context.chosen_target else to.side
        for to in found
    }
    require(hand is None or sides == {hand})


@rewrites("switch_sides")
def _switch_sides(draft: Draft, context: Context) -> None:
    side = "enemy" if draft.pop("takes", False) else "own" if draft.pop("gives", False) else None
    found = targets(draft["to"], context, cards.SwitchSides)
    draft["to"] = [picks.narrowed(to, {"side": side}) if side and to != SELF else to for to in found]


@rewrites("draw", "discard")
def _cards(draft: Draft, context: Context) -> Effects | None:
    if draft.pop("as_many", False):
        draft["amount"] = cards.Sum((cards.Stat(ENEMY_HERO, "hand"), cards.Stat(OWN_HERO, "hand", -1)))
    if draft.pop("up_to", False):
        draft["amount"] = cards.Sum((draft["amount"], cards.Stat(Pick(ref="each"), "hand", -1)))
    if draft.pop("whole_hand", False):
        draft["amount"] = cards.Stat(Pick(ref="each"), "hand")
    if draft.pop("of_those", False):
        require(context.effects and isinstance(context.effects[-1], cards.Draw))
    draft.setdefault("amount", 1)
    draft["to"] = targets(draft.get("to") or [pronouns.acting_player(context)], context, cards.Draw)
    amounts.require_zone_owner(draft, *draft["to"])
    return None


@rewrites("crystals")
def _crystals(draft: Draft, context: Context) -> Effects:
    whose, destroys = draft.pop("whose", None), draft.pop("destroys", False)
    require(not draft.pop("elided", False) or (context.effects and isinstance(context.effects[-1], cards.Destroy)))
    require(not (whose == "enemy" and ("to" in draft or not destroys)) and (whose or not destroys))
    said = draft.pop("to", None) or [ENEMY_HERO if whose == "enemy" else pronouns.acting_player(context)]
    players = targets(said, context, cards.Crystals)
    turn = [name for name in ("this_turn", "next_turn") if draft.pop(name, False)]
    empty, less, said_lasting = (draft.pop(name, False) for name in ("empty", "less", "lasting"))
    if turn:
        # Crystals for one turn can only be yours this turn, or your opponent's next turn.
        require(not (empty or said_lasting or destroys))
        require(all(turn == ["next_turn" if to == ENEMY_HERO else "this_turn"] for to in players))
    # A bare "mana" lasts for one turn, unlike "crystals".
    briefly = (draft.pop("mana", False) and not (empty or said_lasting or destroys)) or bool(turn)
    number = amounts.scaled(amounts.amount(draft.get("amount", 1), context), -1 if less else 1)
    filled = draft.pop("filled", False) or not (briefly or empty or less or said_lasting)
    return build_effects(draft | {"to": players, "amount": number, "lasting": not briefly, "filled": filled}, context)


@rewrites("spend")
def _spend(draft: Draft, context: Context) -> Effects:
    context.spends_all = True
    return ()


def _summoners(draft: Draft, context: Context) -> list[Any]:
    said = draft.pop("to", None) or [pronouns.acting_player(context, minions_can=True)]
    apart = copy(context)
    players, context.player = targets(said, apart, cards.Draw), apart.player
    if draft.pop("both", False):
        players, draft["count"] = [OWN_HERO, ENEMY_HERO], MAX_MINIONS
    if draft.pop("fill", False):
        draft.setdefault("count", cards.Stat(OWN_HERO, "room"))
    return ["own_hero" if to == OWN_HERO else "enemy_hero" for to in players]


@rewrites("summon")
def _summon(draft: Draft, context: Context) -> Effects:
    players, said = _summoners(draft, context), draft.pop("card")
    plural = draft.get("count", 1) != 1 and not draft.pop("as_named", False)
    if draft.pop("another", False) and "attack" not in said[0]:
        require(stem(summons.take_name(said[0]) or "") == stem(context.card.name or "?") and not said[0])
        return build_effects(draft | {"do": "copy", "of": SELF, "fresh": True}, context)
    for one in said:
        one.pop("several", None)
    found = [summons.summoned_card(one, context, plural=plural) for one in said]
    return tuple(
        one for card in found for to in players for one in build_effects(draft | {"card": card, "to": to}, context)
    )


@rewrites("copy")
def _copy(draft: Draft, context: Context) -> Effects:
    (player,) = _summoners(draft, context)
    draft.pop("again", None)
    draft.pop("as_named", None)
    draft.setdefault("of", {"ref": "it"})
    resummoned, keywords = draft["of"].pop("resummoned", False), draft.pop("keywords", ())
    draft["of"] = of = picks.pick(draft["of"], context, landing=False)
    require(of.kind != "hero" and not (draft.pop("gifted", False) and not of.ref))
    if draft.pop("returns", False) or resummoned:
        # A minion returns to its own side, but the copy appears on yours, so the minion must be yours.
        dead = any(isinstance(one, cards.Destroy) for one in context.effects)
        side = context.chosen_target.side if context.chosen_target else of.side
        require((of == SELF and context.moment == "deathrattle") or (side == "own" and (dead or of.ref == "fallen")))
    require(not draft.pop("wounded", False) or "health_left" in draft)
    require("health_left" not in draft or draft.pop("detailed", False) or of.ref or context.chosen_target == of)
    draft.pop("detailed", None)
    made = build_effects(draft | {"to": player}, context)
    return (*made, cards.Buff(AFFECTED, keywords=ordered(tuple(keywords)))) if keywords else made


@rewrites("transform")
def _transform(draft: Draft, context: Context) -> Effects | None:
    require(not draft.pop("no_verb", False) or isinstance(context.restated, cards.Transform))
    draft.pop("detailed", None)
    if "like" in draft:
        draft["like"] = picks.pick(draft["like"], context, landing=False)
        if "to" not in draft and context.on_minion and draft["like"] != SELF and not context.restated:
            # The named minion can't become a copy of itself, so this minion is the one that changes.
            draft["to"] = [SELF]
    if "to" not in draft:
        draft["to"] = _restated_target(context) if context.restated else _implied_subject(context)
    if "card" not in draft:
        return None
    draft["to"] = to = targets(draft["to"], context, cards.Transform)
    plural = to[0].how == "all" and not to[0].ref
    forms = [
        (one.pop("alternative", None), summons.summoned_card(one, context, plural=plural))[1] for one in draft["card"]
    ]
    modes = tuple(build_effects(draft | {"card": card}, context) for card in forms)
    # "Into A or B" is read as a random choice, and only if the minion is random too.
    require(len(modes) == 1 or to[0].how == "random")
    return modes[0] if len(modes) == 1 else (cards.Choose(modes, random=True),)


def price(draft: Draft, context: Context) -> tuple[cards.Price, Draft]:
    """Return a change of cost, and the unused fields of its subject, such as "once" for "your next spell"."""
    what = draft.pop("what", {"ref": "it"})
    draft.pop("do")
    context.letters = context.letters | {one.pop("letter"): one for one in draft.pop("lets", ())}
    change = amounts.scaled(amounts.amount(draft.pop("change", 0), context), -1 if draft.pop("less", False) else 1)
    if per := draft.pop("per", None):
        change = amounts.scaled(amounts.amount(per, context), change)
    found = cards.Price(change=change, exactly=draft.pop("exactly", None), floor=draft.pop("floor", 0))
    if ref := what.pop("ref", None):
        require(ref in ("it", "this") and what.pop("kind", "card") in ("card", "spell", "minion"))
        what.pop("many", None)
        require_all_read(what)
        return replace(found, kind="self"), {"ref": ref}
    kind, side, where = picks.card_kind(what)
    first = what.pop("first", False)
    require(first == what.pop("each_turn", False))
    side = "own" if side == "any" and what.get("once") else side
    return replace(found, kind=kind, side=side, where=where, first=first), what


@rewrites("price")
def _price(draft: Draft, context: Context) -> Effects:
    found, rest = price(draft, context)
    rest |= draft
    if found.kind == "self":
        last = context.effects[-1] if context.effects else None
        if not (isinstance(last, cards.ReturnToHand) and rest == {"ref": "it"} and isinstance(found.change, int)):
            raise Unread
        require(found.change and not found.floor)
        context.effects = (*context.effects[:-1], replace(last, price=found.change))
        return ()
    once = rest.pop("once", False)
    during: list[Any] = [name for name in ("this_turn", "next_turn", "lasting") if rest.pop(name, False)]
    require_all_read(rest)
    require(len(during) == 1 or (once and not during))
    return (cards.Reprice(found, "game" if during in ([], ["lasting"]) else during[0], once),)
