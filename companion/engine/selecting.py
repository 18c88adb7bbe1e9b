"""This module evaluates a card's picks, amounts and conditions. Nothing here changes the position."""

from collections.abc import Callable, Sequence
from typing import assert_never

from companion.engine import cards
from companion.engine.cards import MAX_NUMBER, NO_FILTER, Card, Filter, Pick, Whom, pick_of
from companion.engine.state import MAX_MINIONS, Body, CardSummary, Hero, Job, Minion, Seat, State
from companion.stems import stem

Roller = Callable[[Sequence[str]], str]


def _first_candidate(candidates: Sequence[str]) -> str:
    """Stand in for a roller in auras, prices and triggers' filters, which never roll."""
    return candidates[0]


def on_side(whose: cards.Whose, side: Seat, seat: Seat) -> bool:
    return whose == "any" or (whose == "own") == (side == seat)


def summarise_card(card: Card) -> CardSummary:
    traits = (*card.abilities(), *(("overload",) if card.overload else ()))
    return CardSummary(card.kind, card.cost or 0, card.tribes, traits)


def _of_tribe(tribe: str, names: Sequence[str | None]) -> bool:
    wanted = stem(tribe)
    return any(name and stem(name) == wanted for name in names)


def card_fits(where: Filter, card: CardSummary, name: str | None = None) -> bool:
    return not (
        (where.tribe and not _of_tribe(where.tribe, (*card.tribes, name)))
        or (where.not_tribe and _of_tribe(where.not_tribe, (*card.tribes, name)))
        or (where.has and where.has not in card.traits)
        or (where.lacks and where.lacks in card.traits)
        or (where.cost and not where.cost.holds(card.cost))
    )


def _summarise_minion(minion: Minion, *, with_traits: bool) -> CardSummary:
    card = minion.card
    traits: list[str] = []
    if with_traits:
        traits += minion.keywords
        traits += () if minion.silenced else (one for one in summarise_card(card).traits if one not in card.keywords)
        traits += ("spell_power",) if minion.spell_power else ()
        traits += ("deathrattle" for bonus in minion.bonuses if bonus.deathrattle)
    return CardSummary("minion", card.cost or 0, card.tribes, tuple(traits))


class Scope:
    """A scope evaluates picks and amounts from the point of view of one card or ability."""

    __slots__ = ("each", "job", "roll", "state")

    def __init__(self, state: State, job: Job, roll: Roller = _first_candidate) -> None:
        self.state = state
        self.job = job
        self.roll = roll
        self.each: Body | None = None

    def fits(self, pick: Pick, body: Body) -> bool:
        """Return whether the body has the pick's side and kind, and passes its filter apart from `extreme`."""
        if pick.kind == ("minion" if isinstance(body, Hero) else "hero"):
            return False
        if not on_side(pick.side, body.side, self.job.seat):
            return False
        return pick.where is NO_FILTER or self._passes(pick.where, body)

    def _passes(self, where: Filter, body: Body) -> bool:
        job = self.job
        if (
            (where.other and job.source and body.id == job.source.id)
            or (where.not_target and body.id == job.target)
            or (where.damaged is not None and where.damaged != bool(body.damage))
            or (where.dead is not None and where.dead != body.dead)
            or (where.health and not where.health.holds(body.health))
        ):
            return False
        if isinstance(body, Hero):
            return not (where.attack or where.cost) and card_fits(where, CardSummary(traits=body.keywords))
        if where.attack and not where.attack.holds(body.attack):
            return False
        return card_fits(where, _summarise_minion(body, with_traits=bool(where.has or where.lacks)), body.card.name)

    def candidates(self, pick: Pick) -> list[Body]:
        """Return the bodies that fit the pick, before any choice or roll, and without their neighbours."""
        among = self._referred(pick.ref) if pick.ref else self.state.bodies()
        found = [body for body in among if self.fits(pick, body)]
        return _at_extreme(found, pick.where.extreme) if pick.where.extreme else found

    def _referred(self, ref: cards.Reference) -> list[Body]:
        job, event = self.job, self.job.event
        ids: Sequence[str | None]
        match ref:
            case "self":
                ids = (job.source.id,) if job.source else ()
            case "target":
                ids = (job.target,)
            case "that":
                ids = (event.who.id,) if event else ()
            case "opposite":
                ids = (event.by.id,) if event and event.by else ()
            case "affected":
                ids = job.affected
            case "each":
                return [self.each] if self.each else []
            case "fallen":
                return [one.minion for one in self.state.fallen if one.minion.dead]
            case _:
                assert_never(ref)
        return [body for body in map(self.state.recall, ids) if body]

    def bodies(self, whom: Whom) -> list[Body]:
        """Return the heroes and minions that are picked. A reference may give a minion that has left the table."""
        pick = pick_of(whom)
        if pick.how == "chosen":
            found = self._referred("target")
        elif pick.how == "random":
            found = self._pick_at_random(
                [body for body in self.candidates(pick) if pick.ref or not body.dead], pick.count
            )
        else:
            found = self.candidates(pick)
        if not pick.beside:
            return found
        beside = [other for body in found if isinstance(body, Minion) for other in self.state.neighbours(body)]
        return list({body.id: body for body in (*(found if pick.beside == "too" else ()), *beside)}.values())

    def _pick_at_random(self, among: list[Body], count: int) -> list[Body]:
        if len(among) <= count:
            return among
        left = {body.id: body for body in among}
        return [left.pop(self.roll(tuple(left))) for _ in range(count)]

    def covers(self, whom: Whom, body: Body) -> bool:
        pick = pick_of(whom)
        if pick.ref or pick.beside or pick.where.extreme:
            return any(found.id == body.id for found in self.bodies(pick))
        return self.fits(pick, body)

    def holds(self, test: cards.Test | None) -> bool:
        return test is None or test.within.holds(self.signed_number(test.number))

    def number(self, number: cards.Number) -> int:
        return max(0, self.signed_number(number))

    def signed_number(self, number: cards.SignedNumber) -> int:
        return number if isinstance(number, int) else max(-MAX_NUMBER, min(MAX_NUMBER, self._evaluate(number)))

    def _evaluate(self, formula: cards.Formula) -> int:
        match formula:
            case cards.Count():
                return formula.each * len(self._counted(formula.of))
            case cards.Stat():
                return formula.each * sum(self._stat(body, formula.stat) for body in self._counted(formula.of))
            case cards.Played():
                return formula.each * self._played(formula)
            case cards.Roll():
                return int(self.roll([str(face) for face in range(formula.low, formula.high + 1)]))
            case cards.Recalled():
                in_event = self.job.event.amount if self.job.event else 0
                return formula.each * (in_event if formula.what == "event" else self.job.dealt)
            case cards.Sum():
                return sum(map(self.signed_number, formula.terms))
            case _:
                assert_never(formula)

    def _counted(self, whom: Whom) -> list[Body]:
        """Return the bodies that an amount counts.

        A dead minion counts only if the pick refers to it, targets it or asks for the dead.
        """
        pick = pick_of(whom)
        pointed_at = pick.ref or pick.how == "chosen" or pick.where.dead
        return [body for body in self.bodies(pick) if pointed_at or isinstance(body, Hero) or not body.dead]

    def _played(self, formula: cards.Played) -> int:
        side = self.state.sides[self.job.seat]
        plays = side.last_turn_plays if formula.last_turn else side.plays[: -1 if self.job.from_hand else None]
        return sum(formula.kind in ("card", card.kind) and card_fits(formula.where, card) for card in plays)

    def _stat(self, body: Body, stat: cards.MinionStat | cards.PlayerStat) -> int:
        side = self.state.sides[body.side]
        match stat:
            case "attack":
                return body.attack if isinstance(body, Minion) else 0
            case "cost":
                return body.card.cost or 0 if isinstance(body, Minion) else 0
            case "health":
                return max(0, body.health)
            case "damage":
                return body.damage
            case "overloaded":
                return side.locked + side.overload
            case "spell_power":
                own = sum(bonus.spell_power for bonus in side.bonuses + side.passive)
                return own + sum(minion.spell_power for minion in side.minions)
            case "room":
                return MAX_MINIONS - len(side.minions)
            case "on_turn":
                return body.side == self.state.active
            case _:
                return int(getattr(side, stat))


def _at_extreme(bodies: list[Body], extreme: cards.Extreme) -> list[Body]:
    """Return all living minions that tie for the extreme. For the end of a row, return one minion on each side."""
    minions = [body for body in bodies if isinstance(body, Minion) and not body.dead]
    if extreme in ("leftmost", "rightmost"):
        return list({minion.side: minion for minion in (minions if extreme == "rightmost" else minions[::-1])}.values())
    end, stat = extreme.split("_")
    numbers = [getattr(minion, stat) for minion in minions]
    wanted = (max if end == "highest" else min)(numbers, default=0)
    return [minion for minion, number in zip(minions, numbers, strict=True) if number == wanted]
