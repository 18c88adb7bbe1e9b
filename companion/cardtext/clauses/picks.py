"""A `Pick` is the engine's description of some heroes or minions. This module turns noun phrases into picks.

For example:

    "a random enemy minion"  ->  {"how": "random", "side": "enemy", "kind": "minion", ...}
                             ->  Pick("enemy", "minion", "random")
"""

from typing import Any

from msgspec.structs import replace

from companion.cardtext.clauses import pronouns
from companion.cardtext.clauses.context import Context, require, require_all_read
from companion.cardtext.parsing import Draft
from companion.engine import cards
from companion.engine.cards import NO_FILTER, PICKS, Filter, Pick, Range
from companion.stems import stem

SELF = PICKS["self"]
TARGET = Pick(ref="target")
AFFECTED = Pick(ref="affected")
HEROES = Pick(kind="hero")
_SHORT = frozenset(PICKS.values())
_SAID_OF_MINIONS = frozenset({"side", "every", "other", "how", "picked", "count", "damaged"})
_BOUNDS = ("least", "most", "above", "below", "exact")


def take_range(draft: Draft, *, exact_is_least: bool = False) -> Range | None:
    """Pop a range's fields from the draft, and return the range."""
    least, most, above, below, exact = (draft.pop(name, None) for name in _BOUNDS)
    if "bound" in draft:
        return Range(**{draft.pop("bound"): draft.pop("shift")})
    if exact is not None:
        return Range(most=0) if exact_is_least and not exact else Range(exact, None if exact_is_least else exact)
    least, most = least if above is None else above + 1, most if below is None else below - 1
    return None if least is None and most is None else Range(least, most)


def tribe_name(said: Draft) -> str:
    return str(said["written" if said.get("exact") else "value"])


def take_filter(draft: Draft) -> Filter:
    """Pop a filter's fields from the draft, and return the filter."""
    draft.pop("exactly_other", None)
    fields: dict[str, Any] = {name: draft.pop(name) for name in Filter.__struct_fields__ if name in draft}
    for name in fields.keys() & {"tribe", "not_tribe"}:
        fields[name] = tribe_name(fields[name])
    for name in fields.keys() & {"attack", "health", "cost"}:
        fields[name] = take_range(fields[name])
    if measured := draft.pop("measured", None):
        require(measured not in fields)
        fields[measured] = take_range(draft)
    return Filter(**fields) if fields else NO_FILTER


def narrowed(pick: Pick, draft: Draft) -> Pick:
    """Return the pick with the side, kind and filters that the draft adds."""
    more = take_filter(draft)
    added = {
        name: value for name in Filter.__struct_fields__ if (value := getattr(more, name)) != getattr(NO_FILTER, name)
    }
    require(all(getattr(pick.where, name) == getattr(NO_FILTER, name) for name in added))
    side, kind = draft.pop("side", pick.side), draft.pop("kind", pick.kind)
    require(pick.side in ("any", side) and pick.kind in ("character", kind))
    return replace(pick, side=side, kind=kind, where=replace(pick.where, **added) if added else pick.where)


def topic(context: Context) -> Pick:
    return pronouns.pronoun(context, landing=False)


def topic_reference(context: Context) -> Pick:
    """Return the topic as a reference, so that a condition can narrow it without limiting what may be chosen."""
    pending = context.target_unused
    found = topic(context)
    require(not pending)
    return replace(TARGET, beside=found.beside) if found.how == "chosen" else found


def choose_target(pick: Pick, context: Context) -> Pick:
    """Record the ability's chosen target. An ability has only one, so a second choice is left to the players."""
    require(not context.after_unread and context.chosen_target is None)
    context.chosen_target = pick
    return pick


def remember_target(pick: Pick, context: Context) -> None:
    """Record what an effect was applied to, so that a later "it" can refer to it."""
    if pick.kind == "hero" and pick.how == "all":
        context.topic, context.other_topics = None, ()
    elif pick.how == "chosen":
        remember_topic(pick if pick in _SHORT else replace(TARGET, beside=pick.beside), context)
    else:
        remember_topic(
            pick if pick in _SHORT or (pick.ref and pick.how == "all" and not pick.beside) else AFFECTED, context
        )


def remember_topic(pick: Pick, context: Context) -> None:
    """Make the pick the topic. If the previous topic was another single piece, "it" may still mean that one too."""
    earlier = context.topic
    same = earlier is None or pronouns.choice_name(earlier, context) == pronouns.choice_name(pick, context)
    single = earlier and (earlier.how == "chosen" or earlier.ref in ("target", "that", "opposite"))
    context.other_topics = (earlier,) if earlier and single and not same and pick not in context.other_topics else ()
    context.topic, context.dead_topics = pick, tuple(one for one in context.dead_topics if one != pick)


def _from_reference(draft: Draft, context: Context, *, landing: bool) -> Pick:
    ref, many, noun = draft.pop("ref"), draft.get("many", False) or draft.get("number") == "many", "kind" in draft
    if not (aside := draft.pop("aside", False)) or ref == "this":
        require(draft.pop("kind", "minion") in ("minion", "character"))
    require(not draft.pop("copy", False) or context.topic == AFFECTED)
    require(not (ref == "this" and context.granted))
    for grammar_only in ("definite", "every", "many", "noun", "picked"):
        draft.pop(grammar_only, None)
    if ref == "self" or (ref == "this" and context.on_minion):
        # After a chosen target, "this minion" could be either of them.
        require(context.on_minion and not (ref == "this" and landing and context.chosen_target and context.effects))
        found = SELF
    elif ref == "oneself":
        found = pronouns.oneself(context)
    elif ref in ("it", "this"):
        found = pronouns.pronoun(context, many=many, landing=landing, noun=noun)
    else:
        found = Pick(ref=ref)
    if draft.pop("one_of", False):
        require(found.how == "all" and not found.ref)
        found = replace(found, how=draft.pop("how", "chosen"))
        return choose_target(found, context) if found.how == "chosen" else found
    if aside:
        found = replace(
            narrowed(found, draft), **{key: draft.pop(key) for key in ("how", "count", "beside") if key in draft}
        )
    return found


def _neighbours(draft: Draft, context: Context) -> Pick:
    for grammar_only in ("definite", "every", "beside", "kind"):
        draft.pop(grammar_only, None)
    pending = context.target_unused
    named = "anchor" in draft and "ref" not in draft["anchor"]
    if "anchor" in draft:
        anchor = pick(draft.pop("anchor"), context, landing=False)
    else:
        anchor = topic(context) if context.chosen_target or not context.on_minion else SELF
    require(anchor.kind != "hero" and not anchor.beside)
    return replace(TARGET if anchor.how == "chosen" and not (named or pending) else anchor, beside="only")


def _is_plural(draft: Draft, *, singular: bool) -> bool:
    number, mostly = draft.pop("number", None), draft.pop("mostly_many", False)
    every, single, picked = (draft.pop(name, False) for name in ("every", "single", "picked"))
    if draft.pop("one_of", False):
        return False
    require(not (single and (every or (number == "many" and "count" not in draft))))
    return bool(every or (not (single or picked) and (number == "many" or (mostly and not number and not singular))))


def pick(
    draft: Draft, context: Context, *, counting: bool = False, landing: bool = True, singular: bool = False
) -> Pick:
    """Turn a noun phrase into a pick.

    With `counting`, "a minion" means any minion that fits, not one to choose. `landing` says that an effect is applied
    to the pick, so a pronoun can't mean a dead minion.
    """
    if _names_its_own_card(draft, context):
        return SELF
    if draft.get("beside") == "only":
        require(draft.get("every") or draft.get("number") != "one")
        found = _neighbours(draft, context)
    elif draft.get("ref", "fallen") != "fallen":
        found = _from_reference(draft, context, landing=landing)
    else:
        found = _from_description(draft, context, counting=counting, singular=singular)
    require_all_read(draft)
    return found


def _names_its_own_card(draft: Draft, context: Context) -> bool:
    bare_name = draft.keys() <= {"kind", "tribe", "number", "definite"} and draft.get("number") != "many"
    name = context.card.name if context.on_minion else None
    return bool(name and bare_name and "tribe" in draft and stem(draft["tribe"]["written"]) == stem(name))


def _from_description(draft: Draft, context: Context, *, counting: bool, singular: bool) -> Pick:
    noun, every = draft.pop("noun", None), draft.get("every")
    if noun == "someone" or (noun == "foe" and draft.get("definite") and draft.get("number") == "one" and not counting):
        # "Przeciwnikowi" and "the enemy" may mean the other player or any one enemy, unless an adjective says which.
        specified = draft.keys() & {"how", "picked", "single", "every", "extreme"}
        anyone = specified or (not counting and context.decide("enemy_hero", "any_enemy") == "any_enemy")
        draft.update(kind="character" if anyone else "hero", definite=bool(specified) and draft.get("definite", False))
    if (tribe := draft.get("tribe")) and not (tribe.get("exact") or draft.keys() & _SAID_OF_MINIONS):
        # An unknown word that stands alone, as in "if you have Trample", may be an ability and not a tribe.
        require(draft.get("number") == "many" or context.shared.is_tribe(tribe["value"]))
    require(
        "count" not in draft
        or "how" in draft
        or not (every or draft.get("number") == "many" or draft.get("mostly_many"))
    )
    definite, same = draft.pop("definite", False), draft.pop("same", False)
    draft.pop("aside", None)
    indefinite = draft.keys() & {"single", "picked", "how"}
    plural = _is_plural(draft, singular=singular or same)
    how, count, kind = draft.pop("how", None), draft.pop("count", 1), draft.pop("kind")
    require(kind in ("character", "minion", "hero") and isinstance(count, int) and (count == 1 or how))
    if "exactly_other" not in draft and draft.get("other") and not counting:
        _resolve_other(draft, context)
    found = Pick(
        draft.pop("side", "any"),
        kind,
        "all",
        count,
        take_filter(draft),
        draft.pop("ref", None),
        draft.pop("beside", None),
    )
    if how:
        require(not every and (count > 1 or not plural or found.where != NO_FILTER or not singular))
        return replace(found, how="random")
    if plural or counting or (kind == "hero" and found.side != "any" and not indefinite and not same):
        # A bare "minions" doesn't say whose minions are meant, so it is left to the players.
        require(every or counting or found.side != "any" or found.where != NO_FILTER or found.ref)
        return found
    if definite and not same and found.where.extreme:
        return found
    if definite and not same:
        require(found.side == "any" and found.where == NO_FILTER and context.chosen_target)
        return topic(context)
    require(not found.ref)
    return replace(found, how="chosen") if same else choose_target(replace(found, how="chosen"), context)


def _resolve_other(draft: Draft, context: Context) -> None:
    """Resolve "other". On a minion it excludes that minion, and on a spell it excludes the chosen target."""
    require(not context.after_unread and not any(isinstance(one, cards.Summon | cards.Copy) for one in context.effects))
    if context.chosen_target:
        require(not context.on_minion)
        draft["not_target"] = draft.pop("other")
    else:
        require(context.on_minion)


def card_kind(draft: Draft) -> tuple[Any, Any, Filter]:
    """Return the kind, side and filter of a phrase that names cards, such as "your spells"."""
    for grammar_only in ("definite", "every", "single", "aside"):
        draft.pop(grammar_only, None)
    kind = draft.pop("kind", None)
    require(kind in ("card", "minion", "spell"))
    return kind, draft.pop("side", "any"), take_filter(draft)
