"""One sentence's effects. Every word must be accounted for, or the whole sentence is unread."""

import re
from collections.abc import Callable
from dataclasses import replace

from companion.cardtext.bonuses import BONUSES, read_bonuses
from companion.cardtext.summons import read_summon
from companion.cardtext.targets import TARGET, Context, Unread, aim, read_targets
from companion.cardtext.words import Token, spelled
from companion.engine import cards
from companion.engine.cards import AIMS, MINIONS_ONLY, Effect, To

_LONGEST_SENTENCE = 60
_JOINS = frozenset({"and", ",", "then"})
_N = r"(?:apiece )?(?P<n>\d+) "
_DAMAGE = rf"{_N}(?:points )?(?:of )?damage "
_HEALTH = rf"{_N}(?:points )?(?:of )?(?:health |damage )?"
_COUNT = r"(?:apiece )?(?P<n>\d+ |a )?(?:extra )?"
_STAT = r"(?P<stat>attack and health |health and attack |attack |health )"
_PLAYER = r"(?:(?P<who>opponent|players|you) )?"
_CRYSTALS = rf"{_COUNT}(?:of |with )?(?P<kind>(?:empty |lasting |own |enemy |opponent )*)crystal (?P<whose>enemy )?"

Found = re.Match[str]
Reading = Callable[[Found, Context], list[Effect]]
_CLAUSES: list[tuple[re.Pattern[str], Reading]] = []


def _clause(*patterns: str) -> Callable[[Reading], Reading]:
    def register(reading: Reading) -> Reading:
        _CLAUSES.extend((re.compile(pattern), reading) for pattern in patterns)
        return reading

    return register


def _targets(found: Found, context: Context, *, minions_only: bool = False) -> list[To]:
    phrase = found.groupdict().get("to")
    targets = read_targets(phrase, context) if phrase else [aim("any", context)]
    if minions_only and not all(to in MINIONS_ONLY for to in targets):
        raise Unread
    return targets


def _count(found: Found) -> int:
    return int(found["n"]) if found["n"] and found["n"] != "a " else 1


@_clause(rf"deal {_DAMAGE}(?:(?:to )?{TARGET})?", rf"deal {TARGET}{_DAMAGE}", rf"{TARGET}(?:take|gain) {_DAMAGE}")
def _damage(found: Found, context: Context) -> list[Effect]:
    return [cards.Damage(to, _count(found)) for to in _targets(found, context)]


@_clause(rf"{_DAMAGE}(?:(?:to )?{TARGET})?")
def _damage_with_no_verb(found: Found, context: Context) -> list[Effect]:
    if context.effects and not isinstance(context.effects[-1], cards.Damage):
        raise Unread
    return _damage(found, context)


@_clause(rf"heal {_HEALTH}(?:(?:to )?{TARGET})?", rf"heal {TARGET}(?:by )?{_HEALTH}")
def _heal(found: Found, context: Context) -> list[Effect]:
    return [cards.Heal(to, _count(found)) for to in _targets(found, context)]


@_clause(rf"(?P<verb>destroy|silence) {TARGET}")
def _destroy_or_silence(found: Found, context: Context) -> list[Effect]:
    effect = cards.Destroy if found["verb"] == "destroy" else cards.Silence
    return [effect(to) for to in _targets(found, context, minions_only=True)]


@_clause(rf"return {TARGET}(?P<hand>ownerhand|yourhand|hand) ")
def _return(found: Found, context: Context) -> list[Effect]:
    targets = _targets(found, context, minions_only=True)
    if found["hand"] != "ownerhand" and not all("own" in to or to == "self" for to in targets):
        raise Unread
    return [cards.ReturnToHand(to) for to in targets]


@_clause(r"control (?:a )?(?:enemy (?:minion|minion/s)|(?:minion|minion/s) enemy) ")
def _take_control(_: Found, context: Context) -> list[Effect]:
    return [cards.SwitchSides(aim("enemy_minion", context))]


@_clause(
    rf"(?:thisturn (?:, )?)?give {TARGET}{BONUSES}(?:thisturn |lasting )?",
    rf"give {TARGET}thisturn {BONUSES}",
    rf"give {BONUSES}(?:thisturn )?(?:to )?{TARGET}(?:thisturn )?",
    rf"(?:thisturn (?:, )?)?{TARGET}gain (?:thisturn )?{BONUSES}(?:thisturn |lasting )?",
    rf"{TARGET}have {BONUSES}thisturn ",
    rf"thisturn (?:, )?{TARGET}have {BONUSES}",
)
def _buff(found: Found, context: Context) -> list[Effect]:
    bonuses = read_bonuses(found["bonuses"])
    return [cards.Buff(to, *bonuses, "thisturn" in found[0]) for to in _targets(found, context, minions_only=True)]


@_clause(rf"(?P<verb>gain )?{BONUSES}(?:thisturn )?")
def _buff_with_no_target(found: Found, context: Context) -> list[Effect]:
    """A minion's is its own. A spell that says only "+2/+2" is an influence card."""
    if context.after_unread or (context.effects and not found["verb"]):
        raise Unread
    if context.has_self:
        to: To = "self"
    elif not context.on_minion and not found["verb"] and found["bonuses"][0] in "+-":
        to = aim("minion", context)
    else:
        raise Unread
    return [cards.Buff(to, *read_bonuses(found["bonuses"]), "thisturn" in found[0])]


@_clause(
    rf"(?P<verb>raise|lower) (?:the )?{_STAT}{TARGET}by {_N}(?:points )?(?:thisturn )?",
    rf"(?P<verb>raise|lower) {TARGET}{_STAT}by {_N}(?:points )?(?:thisturn )?",
    rf"{TARGET}(?P<verb>lose) {_N}(?:points )?(?P<stat>attack )(?:thisturn )?",
)
def _raise_or_lower(found: Found, context: Context) -> list[Effect]:
    change = _count(found) if found["verb"] == "raise" else -_count(found)
    attack, health = (change * (stat in found["stat"]) for stat in ("attack", "health"))
    return [
        cards.Buff(to, attack, health, (), "thisturn" in found[0]) for to in _targets(found, context, minions_only=True)
    ]


@_clause(
    rf"set (?:the )?{_STAT}{TARGET}to {_N}(?:points )?(?:thisturn )?",
    rf"set {TARGET}{_STAT}to {_N}(?:points )?(?:thisturn )?",
)
def _set(found: Found, context: Context) -> list[Effect]:
    attack, health = (_count(found) if stat in found["stat"] else None for stat in ("attack", "health"))
    return [
        cards.SetStats(to, attack, health, "thisturn" in found[0]) for to in _targets(found, context, minions_only=True)
    ]


@_clause(rf"set (?:(?:the )?stats )?{TARGET}(?:stats )?to (?P<attack>\d+)/(?P<health>\d+) (?:thisturn )?")
def _set_both(found: Found, context: Context) -> list[Effect]:
    if "stats" not in found[0]:  # "change a minion to a 1/1" is a transformation
        raise Unread
    numbers = int(found["attack"]), int(found["health"])
    return [cards.SetStats(to, *numbers, "thisturn" in found[0]) for to in _targets(found, context, minions_only=True)]


def _players(who: str | None) -> list[To]:
    if who == "players":
        return ["own_hero", "enemy_hero"]
    return ["enemy_hero" if who in ("opponent", "foe", "someone") else "own_hero"]


def _subject(found: Found, context: Context) -> str | None:
    """In "your opponent draws a card and gains a crystal", the second verb's subject is not you."""
    if found["who"] is None:
        _require_no_other_subject(context)
    return found["who"] or None


def _require_no_other_subject(context: Context) -> None:
    last = context.effects[-1] if context.effects else None
    if isinstance(last, cards.ForPlayer) and last.to == "enemy_hero":
        raise Unread


@_clause(rf"{_PLAYER}draw {_COUNT}card ")
def _draw(found: Found, context: Context) -> list[Effect]:
    return [cards.Draw(to, amount=_count(found)) for to in _players(_subject(found, context))]


@_clause(
    rf"(?:thisturn (?:, )?)?{_PLAYER}(?P<verb>gain|lose|destroy|give) {_CRYSTALS}(?:thisturn |nextturn |lasting )?",
    rf"(?P<verb>give) (?P<who>opponent|foe|someone|players) {_CRYSTALS}(?:nextturn |lasting )?",
)
def _crystals(found: Found, context: Context) -> list[Effect]:
    said, verb, who = found[0], found["verb"], _subject(found, context)
    theirs = bool(found["whose"]) or "enemy" in found["kind"] or "opponent" in found["kind"]
    lasting = verb == "destroy" or "empty" in said or "lasting" in said
    players = _players("opponent" if theirs else who)
    for_a_turn = "nextturn" if players == ["enemy_hero"] else "thisturn"
    wrong_turn = any(turn in said and (lasting or turn != for_a_turn) for turn in ("thisturn", "nextturn"))
    whose_unsaid = verb == "destroy" and not theirs and "own" not in found["kind"]
    # A bare "give your opponent a crystal" is for good in other games, and for one turn by our ruling.
    unclear_gift = verb == "give" and who and not lasting and for_a_turn not in said
    if wrong_turn or whose_unsaid or unclear_gift or (theirs and (who or verb != "destroy")):
        raise Unread
    amount = _count(found) if verb in ("gain", "give") else -_count(found)
    return [cards.Crystals(to, amount=amount, lasting=lasting) for to in players]


def _read_clause(run: list[Token], context: Context) -> list[Effect] | None:
    said = re.sub(r"(?<=gain )\+(?=\d+ (?:extra |empty )*crystal)", "", spelled(run))
    readings = [(found, reading) for pattern, reading in _CLAUSES if (found := pattern.fullmatch(said))]
    try:
        if run and run[0].meaning == "summon":
            _require_no_other_subject(context)
            return [read_summon(run[1:], context)]
        return readings[0][1](readings[0][0], context) if readings else None
    except (Unread, ValueError):
        return None


def read_sentence(run: list[Token], context: Context) -> list[Effect] | None:
    """The sentence's effects in order, or None. Clauses are joined by "and", "then" or a comma."""
    if len(run) > _LONGEST_SENTENCE:
        return None
    effects: list[Effect] = []
    while run:
        run = _without_joins(run, leading=not effects and (context.after_unread or not context.effects))
        so_far = replace(context, effects=context.effects + effects)
        for end in (len(run), *(at for at in range(len(run) - 1, 0, -1) if run[at].meaning in _JOINS)):
            if clause := _read_clause(run[:end], so_far):
                break
        else:
            return None
        if effects and _may_share_a_target(effects[-1], clause[0]):
            return None
        effects += clause
        run = run[end:]
    return effects


def _without_joins(run: list[Token], *, leading: bool) -> list[Token]:
    # Polish "a następnie" is "and then".
    while not leading and len(run) > 1 and (run[0].meaning in _JOINS or spelled(run[:2]) == "a then "):
        run = run[1:]
    return run


def _may_share_a_target(first: Effect, second: Effect) -> bool:
    """In "deal 1 damage and give +1 Attack to all minions", the damage may be meant for them too."""
    to = getattr(second, "to", None)
    return getattr(first, "to", None) == "any" and isinstance(second, cards.Buff) and to not in AIMS and to != "self"
