"""This module turns parsed clauses into the engine's effects.

    {"do": "destroy", "to": [{"how": "random", "side": "enemy", "kind": "minion", ...}]}
        ->  Destroy(Pick("enemy", "minion", "random"))

The grammar uses the engine's own field names, so most drafts convert directly. The others first go through a function
that is registered with `@rewrites`, here or in `effect_rewrites`.
"""

from collections.abc import Callable
from copy import copy
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from companion.cardtext.clauses import amounts, picks, pronouns, rewards
from companion.cardtext.clauses.amounts import ENEMY_HERO, OWN_HERO
from companion.cardtext.clauses.context import Context, Role, Unread, require, require_all_read
from companion.cardtext.clauses.picks import AFFECTED, HEROES, SELF, TARGET
from companion.cardtext.parsing import Draft
from companion.engine import cards
from companion.engine.cards import PICKS, Effect, Effects, Pick, Trigger, ordered, pick_of

_TYPES: dict[str, Any] = {one.__struct_config__.tag: one for one in get_args(Effect)}
_NUMBERS = ("amount", "attack", "health", "count")

Rewrite = Callable[[Draft, Context], Effects | None]
_REWRITES: dict[str, Rewrite] = {}


def rewrites(*names: str) -> Callable[[Rewrite], Rewrite]:
    """Register a function for these values of "do". It returns the effects, or edits the draft and returns None."""

    def register(rewrite: Rewrite) -> Rewrite:
        _REWRITES.update(dict.fromkeys(names, rewrite))
        return rewrite

    return register


def continues_a_buff(draft: Draft) -> bool:
    """Tell whether the clause is only the end of a buff, as "Charge" is in "give it +1/+1 and Charge"."""
    unsaid = draft.get("no_verb") or (draft.get("verb") == "have" and "to" not in draft and "keywords" in draft)
    return bool(draft["do"] == "buff" and unsaid)


def add_effects(drafts: list[Draft], context: Context) -> Effects:
    """Add the clauses' effects to the context, and return them."""
    found: Effects = ()
    joints: list[rewards.Joint] = []
    for at, draft in enumerate(drafts):
        last = context.effects[-1] if at and context.effects else None
        require(not (at and continues_a_buff(draft)))
        anew, regardless = draft.pop("anew", False), draft.pop("regardless", False)
        if not anew and last:
            # In "they draw a card and gain a crystal", the second verb's subject may not be you.
            after_theirs = isinstance(last, cards.ForPlayer) and last.to == "enemy_hero"
            require(draft.keys() & {"to", "third", "you"} or not after_theirs)
        aimless = draft["do"] in ("damage", "heal") and "to" not in draft and not context.restated
        more = _clause(draft, context)
        if aimless and at + 1 < len(drafts) and drafts[at + 1]["do"] == "buff" and not drafts[at + 1].get("anew"):
            # In "deal 1 damage and give +1 Attack to all minions", the damage may be meant for them too.
            require(all("ref" in one for one in drafts[at + 1].get("to", ())))
        context.effects += more
        found += more
        joint: rewards.Joint = "apart" if regardless else "then" if anew else "and"
        joints += ["apart" if place else joint for place in range(len(more))]
    priced = rewards.link_rewards(found, joints, on_minion=context.on_minion)
    if priced != found:
        context.effects = context.effects[: -len(found)] + priced
    return priced


def _branch_effects(drafts: list[Draft], context: Context) -> Effects:
    """Return a branch's effects without adding them to the context. The pieces that it names are still remembered."""
    before = context.effects
    found = add_effects(drafts, context)
    context.effects = before
    return found


def _clause(draft: Draft, context: Context) -> Effects:
    context.role = role = pronouns.take_role(draft)
    _check_modifiers(draft, context)
    action, unsaid = draft["do"], "to" not in draft
    found = _clause_effects(draft, context)
    whom = [getattr(one, "to", None) for one in found[-1:]]
    theirs = context.player is not None and (whom == ["enemy_hero"]) and (role.subject or role.third)
    on_another = action in ("buff", "transform") and unsaid and whom != ["self"]
    context.player_is_subject = theirs and (role.subject or isinstance(found[-1], cards.ForPlayer))
    context.card_is_subject = role.third and not role.subject and not theirs and not on_another
    context.role = Role()
    return found


def _check_modifiers(draft: Draft, context: Context) -> None:
    """Drop words such as "on the battlefield" where they change nothing, and reject the clause where they matter."""
    require(not draft.pop("on_board", False) or draft["do"] not in ("draw", "discard", "crystals", "price"))
    require(not draft.pop("from_deck", False) or draft["do"] == "draw")
    require(not (draft.get("lasting") and draft.keys() & {"this_turn", "until_next_turn"}))
    draft.pop("you", None)
    if context.role.third and context.player_is_subject and not context.role.subject:
        # In "gdy przeciwnik rzuci zaklęcie, niszczy swojego Poddanego", the minion may be either player's.
        require(all(one.get("side") != "own" for one in draft.get("to", ())))


def _clause_effects(draft: Draft, context: Context) -> Effects:
    context.letters = context.letters | {one.pop("letter"): one for one in draft.pop("lets", ())}
    times, per, delayed = (draft.pop(name, None) for name in ("times", "per", "delayed"))
    if draft.pop("at_random", False):
        require(len(draft.get("to", ())) == 1)
        draft["to"][0]["how"] = "random"
    if draft.pop("recalled", False):
        much = amounts.scaled(amounts.recalled(context), 2 if draft.pop("doubled", False) else 1)
        draft["count" if draft["do"] == "summon" else "amount"] = much
    require(not draft.pop("instead", False) or context.restated)
    require(not draft.pop("dies", False) or delayed)
    if per and per.get("of", {}).get("kind") == "hero":
        draft["to"], per = _for_each_player(draft, per["of"]), None
    each: Any = amounts.amount(per, context) if per else 0
    if draft["do"] == "again":
        require(context.last_effect_count == 1 and not context.chosen_target and len(draft) == 1)
        return (cards.Repeat(each, context.effects[-1:]),)
    count = None if times is None else amounts.amount(times, context)
    found = _REWRITES[draft["do"]](draft, context) if draft["do"] in _REWRITES else None
    found = build_effects(draft, context) if found is None else found
    if each:
        found = tuple(_for_each(one, each) for one in found)
    if delayed:
        found = tuple(map(_at_turn_end, found))
    return found if count is None else (cards.Repeat(count, found),)


def _for_each_player(draft: Draft, players: Draft) -> list[Draft]:
    """Return the targets of "for each player". The effect happens once on each side, not twice at random."""
    if draft["do"] == "summon":
        return [players | {"every": True}]
    require(players.keys() <= {"kind", "number", "noun"} and len(draft.get("to", ())) == 1)
    (whom,) = draft["to"]
    require(whom.get("how") == "random" and "side" not in whom)
    return [whom | {"side": side} for side in ("own", "enemy")]


def _for_each(effect: Effect, each: cards.Formula) -> Effect:
    numbers = {name: getattr(effect, name) for name in _NUMBERS if getattr(effect, name, 0)}
    if isinstance(effect, cards.Directed) and pick_of(effect.to).how == "random":
        return cards.Repeat(each, (effect,))
    require(numbers and all(isinstance(number, int) for number in numbers.values()))
    require(not isinstance(effect, cards.SetStats | cards.Transform) and not getattr(effect, "keywords", ()))
    if isinstance(effect, cards.Copy):
        numbers = {"count": numbers["count"]}
    return replace(effect, **{name: amounts.scaled(each, number) for name, number in numbers.items()})


def _at_turn_end(effect: Effect) -> Effect:
    if not isinstance(effect, cards.Destroy):
        raise Unread
    return cards.Buff(effect.to, triggers=(Trigger("turn_end", HEROES, (cards.Destroy("self"),)),))


def build_effects(draft: Draft, context: Context) -> Effects:
    """Convert the draft into one effect for each of the clause's targets."""
    kind = _TYPES[draft["do"]]
    for name in _NUMBERS:
        if isinstance(draft.get(name), str | dict):
            inside = amounts.context_for_amount(context, draft.get("to", ()))
            draft[name] = amounts.amount(draft[name], inside)
            context.chosen_target, context.target_unused = inside.chosen_target, inside.target_unused
    for name in draft.keys() & {"by", "of", "like", "partner"}:
        if isinstance(draft[name], dict):
            draft[name] = picks.pick(draft[name], context, landing=False)
    for name in draft.keys() & {"keywords", "without"}:
        draft[name] = ordered(tuple(draft[name]))
    if "to" not in draft or not issubclass(kind, cards.Directed):
        found = [msgspec.convert(draft, kind)]
    else:
        found = [msgspec.convert(draft | {"to": to}, kind) for to in targets(draft.pop("to"), context, kind)]
    for effect in found:
        if isinstance(effect, cards.Directed):
            to = pick_of(effect.to)
            require(to.kind != "character" or to.ref or (effect.on_heroes and effect.on_minions))
            require(not (to == SELF and context.moment == "deathrattle"))
        if isinstance(effect, cards.Summon | cards.Copy):
            picks.remember_topic(AFFECTED, context)
            context.other_topics = () if isinstance(effect, cards.Copy) else context.other_topics
        elif isinstance(effect, cards.Draw | cards.Discard | cards.ReturnToHand):
            # A later "it" would mean a card in a hand, which the app does not track.
            context.topic, context.other_topics, context.dead_topics = None, (), ()
        elif isinstance(effect, cards.Destroy | cards.Remove) and context.topic:
            context.dead_topics += (context.topic,)
    return tuple(found)


def targets(said: list[Draft | Pick], context: Context, kind: Any = cards.Buff) -> list[Pick]:
    found: list[Pick] = []
    for one in said:
        if isinstance(one, Pick):
            pick = one
        elif issubclass(kind, cards.ForPlayer):
            pick = _player(one, context)
        else:
            # In "your hero and minions", "your" may cover both, so a later target must say whose it is.
            require(not found or one.keys() & {"side", "every", "ref", "beside"})
            pronoun, pending = one.get("ref") == "it", context.target_unused
            pick = picks.pick(one, context, singular=kind is cards.SwitchSides)
            pick = TARGET if pronoun and not pending and pick == PICKS["any"] and kind not in _FOR_ANYONE else pick
        if found and pick.beside == "only" and not found[-1].beside and pick.ref in ("target", found[-1].ref):
            pick = replace(found.pop(), beside="too")
        picks.remember_target(pick, context)
        if pick in (ENEMY_HERO, HEROES) and not isinstance(one, Pick):
            context.player = pick
        found += [OWN_HERO, ENEMY_HERO] if pick == HEROES else [pick]
    return found


_FOR_ANYONE = (cards.Damage, cards.Heal)


def _player(said: Draft, context: Context) -> Pick:
    if "ref" in said:
        found = pronouns.player_meant(said, context)
        require_all_read(said)
        return found
    said.pop("noun", None)
    said.pop("definite", None)
    require(said.pop("kind", "hero") == "hero")
    side: Any = "any" if said.pop("every", False) else said.pop("side")
    require_all_read(said)
    return Pick(side, "hero")


@rewrites("group", "repeat")
def _group(draft: Draft, context: Context) -> Effects:
    del draft["do"]
    found = _branch_effects(draft.pop("effects"), context)
    require_all_read(draft)
    return found


@rewrites("chance")
def _chance(draft: Draft, context: Context) -> Effects:
    return (cards.If(cards.Test(cards.Roll(0, 1)), _group(draft, context) or ()),)


def condition(draft: Draft, context: Context) -> cards.Test:
    test = amounts.test(draft.pop("test"), context)
    return amounts.negated(test) if draft.pop("negated", False) else test


@rewrites("if")
def _if(draft: Draft, context: Context) -> Effects:
    del draft["do"]
    then = draft.pop("then")["effects"]
    replaced: Effects = ()
    if draft["test"].get("already") or any(one.get("instead") for one in then):
        require(context.last_effect_count == 1 and not context.after_unread)
        replaced, context.effects = context.effects[-1:], context.effects[:-1]
        context.restated = replaced[0]
    dies = draft["test"].get("dead") is True
    test = condition(draft, context)
    other = copy(context)
    if dies and context.topic and test.within.least:
        context.dead_topics += (context.topic,)
    found = _branch_effects(then, context)
    context.dead_topics = other.dead_topics if dies else context.dead_topics
    otherwise = _branch_effects(draft.pop("otherwise")["effects"], other) if "otherwise" in draft else replaced
    context.chosen_target, context.restated = context.chosen_target or other.chosen_target, None
    require_all_read(draft)
    return (cards.If(test, found, otherwise),)


@rewrites("choose")
def _choose(draft: Draft, context: Context) -> Effects:
    modes: list[Effects] = []
    aims = []
    for said in draft.pop("modes"):
        branch, first = copy(context), said["effects"][0]
        if modes and isinstance(model := modes[-1][0], cards.Directed):
            branch.restated = model if first.get("no_verb") else None
            if pick_of(model.to).how == "chosen" and not context.chosen_target:
                branch.topic, branch.target_unused = pick_of(model.to), True
        modes.append(_branch_effects(said["effects"], branch))
        aims.append(branch.chosen_target)
    context.topic, context.other_topics, context.chosen_target = None, (), next(filter(None, aims), None)
    return (msgspec.convert(draft | {"modes": modes}, cards.Choose),)
