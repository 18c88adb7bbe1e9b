"""These functions give, remove and end bonuses and statuses."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.engine import zones
from companion.engine.cards import Keyword, ordered
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.refusals import endless_chain
from companion.engine.state import Body, Bonus, Job, Minion, minion_or_side

MAX_BONUSES = 100


def lasts(*, this_turn: bool, until_next_turn: bool, keywords: tuple[Keyword, ...] = ()) -> bool:
    """Return whether a spell that gives such a bonus stays on its minion. Freezing alone wears off by itself."""
    return not (this_turn or until_next_turn or keywords == ("frozen",))


def give(out: Outcome, job: Job, body: Body, bonus: Bonus, *, aimed: bool = False) -> None:
    """Add the bonus. If it is lasting and a spell `aimed` it at a minion, the spell becomes an influence card there."""
    bearer = minion_or_side(body)
    if isinstance(body, Minion):
        if aimed and lasts(this_turn=bonus.this_turn, until_next_turn=bool(bonus.until), keywords=bonus.keywords):
            zones.lay_spell_on(out, job, body)
            if job.lays_influence and body.influence:
                bonus = replace(bonus, laid=body.influence[-1].laid)
        if bonus.set_health is not None:
            body.damage = 0
        if "frozen" in bonus.keywords or "cannot_attack" in bonus.keywords:
            body.attacks_granted = None
    out.log(Fact(Kind.BONUS_GAINED, bonus.rule, job.seat, body.piece, job.source, bonus=bonus))
    last = bearer.bonuses[-1] if bearer.bonuses else None
    adds_up = not (bonus.spell_power or bonus.deathrattle or bonus.triggers)
    # A repeated bonus, such as one at the end of every turn, is merged so that the list stays short.
    if last and adds_up and replace(last, attack=0, health=0) == replace(bonus, attack=0, health=0):
        bonus = replace(bonus, attack=last.attack + bonus.attack, health=last.health + bonus.health)
        bearer.bonuses = bearer.bonuses[:-1]
    bearer.bonuses += (bonus,)
    if len(bearer.bonuses) > MAX_BONUSES or (isinstance(body, Minion) and len(body.influence) > MAX_BONUSES):
        raise endless_chain()


def strip(body: Body, keywords: tuple[Keyword, ...]) -> None:
    """Take keywords away, wherever they came from. A later bonus can give them again."""

    def without(held: tuple[Keyword, ...]) -> tuple[Keyword, ...]:
        return tuple(keyword for keyword in held if keyword not in keywords)

    def is_empty(bonus: Bonus) -> bool:
        return replace(bonus, this_turn=False, until=None, laid=0) == Bonus(bonus.rule, bonus.source)

    bearer = minion_or_side(body)
    left = [replace(bonus, keywords=without(bonus.keywords)) for bonus in bearer.bonuses]
    bearer.bonuses = tuple(bonus for bonus in left if not is_empty(bonus))
    bearer.keywords = without(bearer.keywords)
    if isinstance(body, Minion):
        not_from_bonuses = body.card.keywords + tuple(keyword for bonus in body.passive for keyword in bonus.keywords)
        body.lost = ordered(body.lost + tuple(keyword for keyword in keywords if keyword in not_from_bonuses))


def lose(out: Outcome, body: Body, keyword: Keyword, fact: Fact) -> None:
    if keyword in body.keywords:
        strip(body, (keyword,))
        out.log(fact)


def end(out: Outcome, is_over: Callable[[Bonus], bool]) -> None:
    for body in out.state.bodies():
        bearer = minion_or_side(body)
        for bonus in filter(is_over, bearer.bonuses):
            out.log(Fact(Kind.BONUS_ENDED, bonus.rule, body.side, body.piece, bonus.source, bonus=bonus))
        bearer.bonuses = tuple(bonus for bonus in bearer.bonuses if not is_over(bonus))
