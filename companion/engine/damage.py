"""All damage and healing go through this module, which applies the statuses that change them."""

from companion.engine import bonuses, stats, triggers
from companion.engine.cards import Keyword
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import HERO_HEALTH, Body, GameEvent, Job, Minion, Part, Piece


def deal_damage(
    out: Outcome, job: Job, body: Body, amount: int, parts: tuple[Part, ...], dealer: Body | None = None
) -> None:
    """Deal damage to a hero or minion. In a fight it comes from `dealer`, and otherwise from the job's card."""
    state, piece = out.state, body.piece
    source = dealer.piece if dealer else job.source
    seat = source.side if source else job.seat
    if (
        amount
        and body.keywords
        and _is_prevented(out, body, Fact(Kind.PREVENTED, Rule.IMMUNE, seat, piece, source, amount))
    ):
        return
    before = body.health
    if isinstance(body, Minion):
        if amount and not body.damage:
            job.newly_hurt += (body.id,)
        body.damage += amount
    else:
        body.player.health -= amount
        body.player.hurt_this_turn += amount
    out.log(Fact(Kind.DAMAGED, job.rule, seat, piece, source, amount, before, before - amount, parts))
    if not amount:
        return
    job.dealt += amount
    if state.has_triggers:
        triggers.queue_triggers(out, GameEvent("damaged", piece, source, amount))
    if source and (keywords := _keywords_of(out, job, dealer, source)):
        if "poisonous" in keywords and isinstance(body, Minion) and not body.destroyed:
            body.destroyed = True
            out.log(Fact(Kind.DESTROYED, Rule.POISONOUS, seat, piece, source))
        if "lifesteal" in keywords:
            heal(out, Job(seat, Rule.LIFESTEAL, source=source), state.hero(seat), amount, (), Rule.LIFESTEAL)


def _keywords_of(out: Outcome, job: Job, dealer: Body | None, source: Piece) -> tuple[Keyword, ...]:
    dealer = dealer or out.state.recall(source.id)
    return dealer.keywords if dealer else job.keywords


def _is_prevented(out: Outcome, body: Body, fact: Fact) -> bool:
    if "immune" in body.keywords:
        out.log(fact)
        return True
    if "shield" in body.keywords:
        bonuses.strip(body, ("shield",))
        out.log(Fact(Kind.SHIELD_BROKEN, Rule.SHIELD, fact.seat, fact.piece, fact.source, fact.amount))
        triggers.queue_triggers(out, GameEvent("unshielded", body.piece, fact.source))
        return True
    return False


def heal(out: Outcome, job: Job, body: Body, amount: int, parts: tuple[Part, ...], rule: Rule = Rule.HEALING) -> None:
    before = body.health
    if isinstance(body, Minion):
        body.damage = max(0, body.damage - amount)
    else:
        # A correction can put a hero above full health, and healing must not lower it.
        body.player.health = max(before, min(HERO_HEALTH, before + amount))
        body.player.healed_this_turn += body.health - before
    out.log(Fact(Kind.HEALED, rule, job.seat, body.piece, job.source, amount, before, body.health, parts))
    if body.health > before:
        triggers.queue_triggers(out, GameEvent("healed", body.piece, job.source, body.health - before))


def declare_attack(out: Outcome, attacker: Body, target: Body) -> tuple[GameEvent, ...]:
    """Take the attacker out of Stealth, and return the attack's events. No damage is dealt yet."""
    if "stealth" in attacker.keywords:
        bonuses.lose(out, attacker, "stealth", Fact(Kind.REVEALED, Rule.STEALTH, attacker.side, attacker.piece))
    if not out.state.has_triggers:
        return ()
    return GameEvent("attacks", attacker.piece, target.piece), GameEvent("attacked", target.piece, attacker.piece)


def exchange_blows(out: Outcome, job: Job, attacker: Minion, target: Body) -> None:
    # The two blows are simultaneous, because Attack is recalculated only after both.
    deal_damage(out, job, target, attacker.attack, stats.attack_parts(attacker), attacker)
    if isinstance(target, Minion) and target is not attacker:
        deal_damage(out, job, attacker, target.attack, stats.attack_parts(target), target)
