"""This module decides whom a pronoun or an implied subject means. If several pieces fit, the players are asked.

For example:

    "Whenever this attacks a minion, it gains +1 Attack"  ->  SELF
    "Whenever this attacks a minion, it takes 1 damage"   ->  NeedsChoice(("opposite", "self"))
"""

from companion.cardtext.clauses.context import Context, Role, Unread, require
from companion.cardtext.parsing import Draft
from companion.engine import cards
from companion.engine.cards import PICKS, Pick

SELF, OWN_HERO, ENEMY_HERO = PICKS["self"], PICKS["own_hero"], PICKS["enemy_hero"]
THAT, OPPOSITE = Pick(ref="that"), Pick(ref="opposite")
THAT_PLAYER = Pick(ref="that", kind="hero")

_PLAYER_ACTIONS = ("draw", "discard", "crystals", "unlock", "summon", "copy")
_HARMFUL_ACTIONS = ("damage", "destroy", "silence", "transform", "lose", "switch_sides", "remove", "return_to_hand")
_HELPFUL_ACTIONS = ("heal", "ready", "double")
_HARMFUL_KEYWORDS = frozenset({"frozen", "cannot_attack", "spares_heroes"})


def take_role(clause: Draft) -> Role:
    """Work out the clause's role, and pop its "subject" and "third" fields."""
    action, keywords = clause["do"], set(clause.get("keywords", ()))
    harms = True if action in _HARMFUL_ACTIONS else False if action in _HELPFUL_ACTIONS else None
    if action == "buff":
        lowers = any(str(clause.get(stat, "")).startswith("-") for stat in ("attack", "health"))
        harms = bool(lowers or clause.get("less") or keywords & _HARMFUL_KEYWORDS)
    takes_heroes = action in ("damage", "heal", *_PLAYER_ACTIONS)
    return Role(clause.pop("subject", False), clause.pop("third", False), harms, takes_heroes)


def choice_name(pick: Pick, context: Context) -> str:
    """Return the name that the pick has among a question's choices."""
    if pick.ref == "affected" and context.effects and isinstance(context.effects[-1], cards.Summon | cards.Copy):
        return "summoned"
    if pick.kind == "hero" and pick.how == "all" and pick.side != "any":
        return f"{pick.side}_hero"
    return "target" if pick.how == "chosen" else pick.ref or "affected"


def _choose_among(fitting: list[Pick], context: Context) -> Pick:
    require(fitting and THAT_PLAYER not in fitting)
    by_name = {choice_name(pick, context): pick for pick in fitting}
    return by_name[context.decide(*by_name)]


def _in_a_fight(fitting: list[Pick], context: Context, *, subject: bool) -> list[Pick]:
    """Choose between this minion and the one that it fights, but only if two clues agree.

    By grammar, a subject continues the event's subject, and an object is the other minion. By sense, harm goes to the
    other minion, and help goes to this one.
    """
    if not (context.event_subject and len(fitting) == 2 and SELF in fitting and context.role.harms is not None):
        return fitting
    (other,) = (one for one in fitting if one != SELF)
    by_grammar = context.event_subject if subject else other
    return [by_grammar] if by_grammar == (other if context.role.harms else SELF) else fitting


def _candidates(context: Context, *, landing: bool) -> list[Pick]:
    said = [
        one
        for one in (context.topic, *context.other_topics)
        if one and (one.kind != "hero" or context.role.takes_heroes)
    ]
    return [one for one in dict.fromkeys(said) if not (landing and one in context.dead_topics)]


def _is_single(pick: Pick) -> bool:
    return not pick.beside and (pick.how == "chosen" or pick.ref in ("self", "target", "that", "opposite"))


def pronoun(context: Context, *, many: bool = False, landing: bool = True, noun: bool = False) -> Pick:
    """Resolve "it" or "them". With a `noun`, as in "that minion", neither a player nor the card itself can be meant."""
    role, fitting = context.role, _candidates(context, landing=landing)
    if noun or many:
        fitting = [one for one in fitting if one != SELF]
    if context.player and (many or context.personal) and not noun and landing and role.takes_heroes:
        # "He" means the player rather than this minion, unless the event named this minion.
        fitting = [one for one in fitting if not (many and _is_single(one)) and (one != SELF or context.event_subject)]
        fitting.append(context.player)
    elif many and any(not _is_single(one) for one in fitting):
        fitting = [one for one in fitting if not _is_single(one)]
    unfit = context.dead_topics or (context.event == "cast" and not context.effects and not role.takes_heroes)
    if (
        not fitting
        and unfit
        and role.subject
        and context.on_minion
        and not (many or noun or context.after_other_subject)
    ):
        # Everything that was named is dead or is a spell, so only this minion can be the subject.
        fitting = [SELF]
    if fitting == [SELF] and landing and role.harms and not role.subject and context.event == "attacked":
        return _choose_among([SELF, OPPOSITE], context)
    fitting = list(dict.fromkeys(fitting))
    if landing:
        fitting = _in_a_fight(fitting, context, subject=role.subject)
    elif context.event_subject == SELF and context.topic in context.dead_topics:
        # In "when this kills a minion, gain its Attack", "its" means the dead minion.
        fitting = [one for one in fitting if one != SELF]
    found = _choose_among(fitting, context)
    context.target_unused = context.target_unused and found != context.topic
    return found


def implied_subject(context: Context) -> Pick:
    """Resolve a missing subject. "Gain +1/+1" is about this minion, but "gains +1/+1" may be about one just named."""
    require(not context.after_unread)
    if not context.on_minion:
        return pronoun(context)
    if not context.role.third or context.card_is_subject:
        return SELF
    if context.target_unused:
        # The minion of "choose a minion" was chosen for this clause.
        return pronoun(context)
    others = [one for one in _candidates(context, landing=True) if one != SELF and one.kind != "hero"]
    # Minions that a condition only counts can't be the subject.
    others = [one for one in others if context.effects or _is_single(one)]
    player = [context.player] if context.player and context.role.takes_heroes else []
    if player and context.player_is_subject:
        return _choose_among(player + others, context)
    others += player
    fitting = others if context.moment == "deathrattle" and others else [SELF, *others]
    found = _choose_among(_in_a_fight(fitting, context, subject=True), context)
    context.target_unused = context.target_unused and found != context.topic
    return found


def oneself(context: Context) -> Pick:
    """Resolve Polish "sobie", which means whoever acts. That may be a player or the minion."""
    role = context.role
    if role.third and context.player and role.takes_heroes:
        return _choose_among([context.player, *[SELF] * context.on_minion], context)
    if role.third or not role.takes_heroes:
        require(context.on_minion)
        return SELF
    return _choose_among([OWN_HERO, *[SELF] * (context.on_minion and context.moment != "deathrattle")], context)


def acting_player(context: Context, *, minions_can: bool = False) -> Pick:
    """Return who acts when no player is named. "Draw" addresses you, but "draws" continues about whoever was named."""
    if not context.role.third:
        return OWN_HERO
    require(not context.after_unread)
    if context.card_is_subject or not context.player:
        # After "destroy an enemy minion", a spell's "draws" may be about its owner.
        require(context.card_is_subject or context.on_minion or not context.topic)
        # After "when it attacks a hero", "draws" may be about that hero.
        require(context.card_is_subject or not context.meets_a_hero)
        return OWN_HERO
    if context.player_is_subject and not (minions_can and context.on_minion):
        return _choose_among([context.player], context)
    return _choose_among([context.player, OWN_HERO], context)


def player_meant(said: Draft, context: Context) -> Pick:
    """Resolve a pronoun that must mean a player, as in "they draw a card"."""
    if said.pop("ref") != "it" or not context.player or not (said.pop("many", False) or context.personal):
        raise Unread
    return _choose_among([context.player], context)
