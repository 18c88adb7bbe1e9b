"""This module decides which minion of the situation a question means by “it”, by “my minion”, or by naming none."""

from companion.rulebook.verdicts.alternatives import Choices, Implausible, require
from companion.rulebook.verdicts.mentions import SOURCES, Mention


def _fits(role: Mention, thing: Mention) -> bool:
    sides = {role.side, thing.side} - {""}
    return len(sides) < 2 and "no_intercept" not in thing.traits and thing.noun not in SOURCES


def _take(role: Mention, thing: Mention | None, things: list[Mention]) -> None:
    if thing:
        things[:] = [other for other in things if other is not thing]
        role.absorb(thing)
        role.noun = role.noun or "minion"


def resolve_actor(role: Mention, things: list[Mention], choices: Choices, *, is_named: bool) -> None:
    """A player who describes their minion and then asks about attacking is taken to mean that minion."""
    fitting = [thing for thing in things if _fits(role, thing) and role.traits <= thing.traits]
    if role.pronoun:
        require(fitting or not any(thing.is_minion for thing in things))
    may_be_another = [None] if is_named and not all(thing.side for thing in fitting) else []
    if fitting:
        _take(role, choices.choose([*fitting, *may_be_another]), things)


def resolve_target(role: Mention, things: list[Mention], choices: Choices) -> None:
    fitting = [thing for thing in things if _fits(role, thing) and role.traits <= thing.traits]
    is_definite = role.pronoun or role.traits
    if role.pronoun and things and not fitting:
        raise Implausible
    if fitting:
        _take(role, choices.choose(fitting if is_definite else [*fitting, None]), things)


def resolve_guard(things: list[Mention], choices: Choices) -> Mention:
    """Return the minion with Intercept that the question asks about bypassing."""
    require(things)
    found = Mention(lead="bypass")
    _take(found, choices.choose([thing for thing in things if "intercept" in thing.traits] or things), things)
    require("intercept" in found.traits)
    return found
