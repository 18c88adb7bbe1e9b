"""All damage and healing pass through here, and so meet the statuses that change them."""

from companion.engine import bonuses, stats, triggers
from companion.engine.cards import Keyword
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import HERO_HEALTH, Body, Happening, Job, Minion, Part, Piece


def hurt(out: Outcome, job: Job, body: Body, amount: int, parts: tuple[Part, ...], dealer: Body | None = None) -> None:
    """`dealer` is who strikes in a fight. Otherwise it is the job's card."""
    state, piece = out.state, body.piece
    source = dealer.piece if dealer else job.source
    seat = source.side if source else job.seat
    if amount and body.keywords and _stopped(out, body, Fact(Kind.PREVENTED, Rule.IMMUNE, seat, piece, source, amount)):
        return
    before = body.health
    if isinstance(body, Minion):
        if amount and not body.damage:
            job.newly_hurt += (body.id,)
        body.damage += amount
    else:
        body.player.health -= amount
        body.player.hurt_this_turn += amount
    out.tell(Fact(Kind.DAMAGED, job.rule, seat, piece, source, amount, before, before - amount, parts))
    if not amount:
        return
    job.dealt += amount
    if state.watchful:
        triggers.announce(out, Happening("damaged", piece, source, amount))
    if source and (keywords := _keywords_of(out, job, dealer, source)):
        if "poisonous" in keywords and isinstance(body, Minion) and not body.destroyed:
            body.destroyed = True
            out.tell(Fact(Kind.DESTROYED, Rule.POISONOUS, seat, piece, source))
        if "lifesteal" in keywords:
            heal(out, Job(seat, Rule.LIFESTEAL, source=source), state.hero(seat), amount, (), Rule.LIFESTEAL)


def _keywords_of(out: Outcome, job: Job, dealer: Body | None, source: Piece) -> tuple[Keyword, ...]:
    dealer = dealer or out.state.recall(source.id)
    return dealer.keywords if dealer else job.keywords


def _stopped(out: Outcome, body: Body, fact: Fact) -> bool:
    if "immune" in body.keywords:
        out.tell(fact)
        return True
    if "shield" in body.keywords:
        bonuses.strip(body, ("shield",))
        out.tell(Fact(Kind.SHIELD_BROKEN, Rule.SHIELD, fact.seat, fact.piece, fact.source, fact.amount))
        triggers.announce(out, Happening("unshielded", body.piece, fact.source))
        return True
    return False


def heal(out: Outcome, job: Job, body: Body, amount: int, parts: tuple[Part, ...], rule: Rule = Rule.HEALING) -> None:
    before = body.health
    if isinstance(body, Minion):
        body.damage = max(0, body.damage - amount)
    else:
        # A correction can put a hero above full; healing then leaves it there.
        body.player.health = max(before, min(HERO_HEALTH, before + amount))
        body.player.healed_this_turn += body.health - before
    out.tell(Fact(Kind.HEALED, rule, job.seat, body.piece, job.source, amount, before, body.health, parts))
    if body.health > before:
        triggers.announce(out, Happening("healed", body.piece, job.source, body.health - before))


def declare(out: Outcome, attacker: Body, target: Body) -> tuple[Happening, ...]:
    """An attack, up to its blows. Gives its events."""
    if "stealth" in attacker.keywords:
        bonuses.lose(out, attacker, "stealth", Fact(Kind.REVEALED, Rule.STEALTH, attacker.side, attacker.piece))
    if not out.state.watchful:
        return ()
    return Happening("attacks", attacker.piece, target.piece), Happening("attacked", target.piece, attacker.piece)


def exchange_blows(out: Outcome, job: Job, attacker: Minion, target: Body) -> None:
    # Attack is refreshed only after both blows, so they are simultaneous.
    hurt(out, job, target, attacker.attack, stats.attack_parts(attacker), attacker)
    if isinstance(target, Minion) and target is not attacker:
        hurt(out, job, attacker, target.attack, stats.attack_parts(target), target)
