"""This module alone decides whether a move is allowed. Buttons, previews and submitted moves all ask it."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import replace

from companion.engine import markers, moves, pricing, stats, targeting
from companion.engine.cards import Choose, SwitchSides
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import (
    HERO_ATTACK_COST,
    HEROES,
    MAX_MARKERS,
    MAX_MINIONS,
    OTHER,
    Body,
    Job,
    Minion,
    Option,
    Piece,
    Seat,
    State,
    TurnStep,
    minion_or_side,
)

Refusals = Iterator[Refusal]
NamedCards = frozenset[str]  # These are the keys of the named cards in the deck that a player picked.
NO_DECK: NamedCards = frozenset()


def check(state: State, seat: Seat, move: moves.Move, deck: NamedCards = NO_DECK) -> Refusal | None:
    """Return the first rule that stops the move, or None if the move may be made."""
    broken = broken_rules(state, seat, move, deck)
    if not isinstance(move, moves.Action):
        return next(broken, None)
    return next((refusal for refusal in broken if refusal.binding), None) if move.force else combine_refusals(broken)


def combine_refusals(broken: Iterable[Refusal]) -> Refusal | None:
    """Return the first refusal with the others attached, so that an override can name every rule that it passes."""
    found = list(broken)
    if len(found) > 1 and not found[0].binding:
        return replace(found[0], also=tuple(found[1:]))
    return found[0] if found else None


def check_override(
    state: State, seat: Seat, move: moves.Move, deck: NamedCards, named: Collection[Reason]
) -> Refusal | None:
    """Refuse an override, with all its broken rules, if it would pass a rule that the player has not been shown."""
    broken = list(broken_rules(state, seat, move, deck))
    return combine_refusals(broken) if any(refusal.reason not in named for refusal in broken) else None


def broken_rules(state: State, seat: Seat, move: moves.Move, deck: NamedCards = NO_DECK) -> Refusals:
    """Yield every rule that the move breaks.

    The order is: phase, prompt, whose turn, order of actions, the card itself, cost, room, target and Intercept.
    """
    if state.phase == "over":
        yield Refusal(Reason.GAME_OVER, Rule.GAME_END)
    elif isinstance(move, moves.Mulligan):
        yield from _mulligan(state, seat, move)
    elif isinstance(move, moves.Correct) and move.set.swapped is not None:
        if state.phase == "setup" and move.set.named() != ["swapped"]:
            yield Refusal(Reason.NOT_STARTED, Rule.SETUP)
        yield from _swap(state, HEROES[move.target], move.set.swapped)
    elif isinstance(move, moves.Configure | moves.Start):
        if state.phase != "setup":
            yield Refusal(Reason.ALREADY_STARTED, Rule.SETUP)
    elif state.phase == "setup":
        yield Refusal(Reason.NOT_STARTED, Rule.SETUP)
    else:
        yield from _in_play(state, seat, move, deck)


def _in_play(state: State, seat: Seat, move: moves.Move, deck: NamedCards) -> Refusals:
    only_a_marker = isinstance(move, moves.Lay) and move.cost is None
    if isinstance(move, (moves.Action, moves.EndTurn, moves.TakeTurn)) and not only_a_marker:
        if state.prompt:
            yield Refusal(Reason.PROMPT_WAITING, state.prompt.rule, state.prompt.source, state.prompt.seat)
        if isinstance(move, moves.TakeTurn):
            if seat == state.active:
                yield Refusal(Reason.ALREADY_YOUR_TURN, Rule.TURN_ORDER)
        elif seat != state.active:
            yield Refusal(Reason.NOT_YOUR_TURN, Rule.TURN_ORDER, seat=state.active)
    match move:
        case moves.Attack():
            yield from _attack(state, seat, move)
        case moves.AttackAll():
            if ready := ready_minions(state, seat):
                yield from _attack(state, seat, moves.Attack(ready[0].id, move.target))
            else:
                yield Refusal(Reason.NOBODY_READY, Rule.COMBAT)
        case moves.HeroAttack():
            yield from _hero_attack(state, seat, move)
        case moves.Play():
            yield from _play(state, seat, move, deck)
        case moves.Pay():
            if move.card:
                yield from _card_from_hand(state, seat)
            yield from _cost(state, seat, move.amount)
        case moves.Resolve():
            yield from _resolve(state, move)
        case moves.ByHand():
            yield from _by_hand(state, seat, move)
        case moves.Lay():
            yield from _lay(state, seat, move)
        case moves.BringBack():
            if move.was is None or move.was.id != move.target or state.minion(move.target):
                yield Refusal(Reason.NOT_DEAD, Rule.CORRECTIONS)
            else:
                yield from _room(state, move.was.side)
        case moves.Correct() | moves.Place() | moves.SetCounter() | moves.MoveInfluence() | moves.HandleLaid():
            yield from _marking(state, move)


def _marking(
    state: State, move: moves.Correct | moves.Place | moves.SetCounter | moves.MoveInfluence | moves.HandleLaid
) -> Refusals:
    body = state.body(move.target)
    if body is None or (isinstance(move, moves.MoveInfluence) and move.to and not state.minion(move.to)):
        yield _minion_gone()
    elif isinstance(move, moves.SetCounter):
        counters = minion_or_side(body).counters
        if len(counters) >= MAX_MARKERS and not markers.counter_named(counters, move.name):
            yield Refusal(Reason.TOO_MANY_MARKERS, Rule.MARKERS, body.piece, held=MAX_MARKERS)
    elif isinstance(move, moves.MoveInfluence | moves.HandleLaid):
        held = body.influence if isinstance(body, Minion) else body.player.laid
        if move.index >= len(held):
            yield Refusal(Reason.CARD_GONE, Rule.MARKERS)


def _minion_gone() -> Refusal:
    return Refusal(Reason.MINION_GONE, Rule.DISCARD)


def _mulligan(state: State, seat: Seat, move: moves.Mulligan) -> Refusals:
    if state.phase == "setup" and state.sides[seat].swapped is not None:
        yield Refusal(Reason.SWAPPED_ALREADY, Rule.MULLIGAN)
    yield from _swap(state, seat, move.count)


def _swap(state: State, seat: Seat, count: int) -> Refusals:
    if state.phase != "setup":
        yield Refusal(Reason.SWAP_TOO_LATE, Rule.MULLIGAN)
    if count > state.sides[seat].hand:
        yield Refusal(Reason.SWAP_TOO_MANY, Rule.MULLIGAN, needed=count, held=state.sides[seat].hand)


def _is_past_step(state: State, seat: Seat, step: TurnStep) -> bool:
    return state.step > step and seat == state.active and not state.options.free_order


def _card_from_hand(state: State, seat: Seat) -> Refusals:
    side = state.sides[seat]
    if side.hand == 0:
        yield Refusal(Reason.HAND_EMPTY, Rule.HAND_LIMIT)
    if side.deck == 0 and state.options.empty_deck_locks_hand:
        yield Refusal(Reason.HAND_LOCKED, Rule.EMPTY_DECK, option="empty_deck_locks_hand")


def _cost(state: State, seat: Seat, cost: int) -> Refusals:
    ready = state.sides[seat].ready
    if cost > ready:
        yield Refusal(Reason.TOO_FEW_CRYSTALS, Rule.CRYSTALS, needed=cost, held=ready)


def _room(state: State, seat: Seat) -> Refusals:
    if len(state.sides[seat].minions) >= MAX_MINIONS:
        yield Refusal(Reason.BOARD_FULL, Rule.BOARD_LIMIT, seat=seat)


def _cards_come_first(state: State, seat: Seat) -> Refusals:
    if _is_past_step(state, seat, TurnStep.CARDS):
        reason = Reason.CARD_AFTER_HERO_ATTACK if state.step == TurnStep.HERO_ATTACK else Reason.CARD_AFTER_ATTACK
        yield Refusal(reason, Rule.TURN_ORDER, option="free_order")


def _play(state: State, seat: Seat, move: moves.Play, deck: NamedCards) -> Refusals:
    card = move.card
    yield from _cards_come_first(state, seat)
    if card.cost is None:
        yield Refusal(Reason.SUMMON_ONLY, Rule.SUMMON)
    yield from _card_from_hand(state, seat)
    if deck and card.key in deck and card.key in state.sides[seat].played:
        yield Refusal(Reason.SECOND_COPY, Rule.DECK, Piece("spell", seat, card.name))
    yield from _cost(state, seat, pricing.price(state, seat, card) if move.cost is None else move.cost)
    if card.kind == "minion":
        yield from _room(state, seat)
    job = targeting.card_job(state, seat, card, move.choice)
    if move.choice is not None:
        choice = targeting.first_choice(job.effects)
        yield from _choice(move.choice, len(choice.modes) if choice else 0, Rule.CHOOSE_ONE)
    if card.kind == "minion" and move.target == state.next_id and targeting.aimed_effects(state, job):
        yield Refusal(Reason.ENTRY_ON_ITSELF, Rule.ENTRY)
    elif card.kind == "spell" or move.target:
        yield from _aim(state, job, move.target)


def _room_beside(state: State, seat: Seat) -> Refusals:
    if len(state.sides[seat].laid) >= MAX_MARKERS:
        yield Refusal(Reason.TOO_MANY_MARKERS, Rule.MARKERS, state.hero(seat).piece, held=MAX_MARKERS)


def _lay(state: State, seat: Seat, move: moves.Lay) -> Refusals:
    if move.cost is not None:
        yield from _cards_come_first(state, seat)
        yield from _card_from_hand(state, seat)
        yield from _cost(state, seat, move.cost)
    yield from _room_beside(state, seat)


def _choice(choice: int, count: int, rule: Rule) -> Refusals:
    if choice >= count:
        yield Refusal(Reason.WRONG_CHOICE, rule, held=count)


def _aim(state: State, job: Job, target: str | None) -> Refusals:
    if not (wanted := targeting.aimed_effects(state, job)):
        return
    if target is None:
        if job.is_spell and not targeting.legal_targets(state, job):
            yield Refusal(Reason.NO_LEGAL_TARGET, job.rule, job.source)
        else:
            yield Refusal(Reason.TARGET_NEEDED, job.rule)
    elif (body := state.body(target)) is None:
        yield _minion_gone()
    else:
        yield from targeting.refusals(state, job, wanted, body)


def _blocking_statuses(body: Body) -> Refusals:
    if "frozen" in body.keywords:
        yield Refusal(Reason.FROZEN, Rule.FROZEN, body.piece)
    if "cannot_attack" in body.keywords:
        yield Refusal(Reason.CANNOT_ATTACK, Rule.CANNOT_ATTACK, body.piece)


def _hero_attack(state: State, seat: Seat, move: moves.HeroAttack) -> Refusals:
    if _is_past_step(state, seat, TurnStep.HERO_ATTACK):
        yield Refusal(Reason.HERO_ATTACK_AFTER_ATTACK, Rule.TURN_ORDER, option="free_order")
    if state.sides[seat].hero_attacked:
        yield Refusal(Reason.HERO_ATTACK_USED, Rule.HERO_ATTACK)
    striker = state.hero(seat)
    yield from _blocking_statuses(striker)
    yield from _cost(state, seat, HERO_ATTACK_COST)
    if (target := state.body(move.target)) is None:
        yield _minion_gone()
    elif target.side == seat:
        yield Refusal(Reason.NOT_AN_ENEMY, Rule.HERO_ATTACK, target.piece)
    else:
        yield from _out_of_reach(state, striker, target, "intercept_stops_hero")


def is_ready(minion: Minion) -> bool:
    """Return whether the minion would take part in an attack by all minions."""
    return minion.attacks_left > 0 and minion.attack > 0


def ready_minions(state: State, seat: Seat) -> list[Minion]:
    """Return the ready minions from left to right.

    A Frenzy that is between its two attacks goes first, or it would forfeit the second.
    """
    ready = [minion for minion in state.sides[seat].minions if is_ready(minion)]
    return sorted(ready, key=lambda minion: minion.id != state.last_attacker or minion.attacks_granted is not None)


def _attack(state: State, seat: Seat, move: moves.Attack) -> Refusals:
    if (attacker := state.minion(move.attacker)) is None:
        yield _minion_gone()
        return
    if attacker.side != seat:
        yield Refusal(Reason.NOT_YOUR_MINION, Rule.COMBAT, attacker.piece)
    elif attacker.attacks_left == 0:
        yield from _blocking_statuses(attacker)
        if attacker.attacks_granted == 0 or not stats.attacks_due(state, attacker):
            yield _why_exhausted(attacker)
    if (target := state.body(move.target)) is None:
        yield _minion_gone()
    elif target.side == seat:
        yield Refusal(Reason.NOT_AN_ENEMY, Rule.COMBAT, target.piece)
    else:
        yield from _out_of_reach(state, attacker, target, None)


def _why_exhausted(minion: Minion) -> Refusal:
    if minion.just_arrived and not minion.attacks_made and not {"charge", "rush"} & set(minion.keywords):
        return Refusal(Reason.JUST_ARRIVED, Rule.MINION_EXHAUSTED, minion.piece)
    if "frenzy" not in minion.keywords or not minion.attacks_made:
        return Refusal(Reason.ALREADY_ATTACKED, Rule.COMBAT, minion.piece)
    reason = Reason.FRENZY_SPENT if minion.attacks_made > 1 else Reason.FRENZY_INTERRUPTED
    return Refusal(reason, Rule.FRENZY, minion.piece)


def _out_of_reach(state: State, attacker: Body, target: Body, option: Option | None) -> Refusals:
    """Yield the rules that keep the attacker from this target. Intercept is ignored if `option` is switched off."""
    by_hero = not isinstance(attacker, Minion)
    if attacker.keywords and not isinstance(target, Minion):
        if "spares_heroes" in attacker.keywords:
            yield Refusal(Reason.SPARES_HEROES, Rule.CANNOT_ATTACK, attacker.piece)
        if isinstance(attacker, Minion) and attacker.rushing:
            yield Refusal(Reason.RUSHING, Rule.RUSH, attacker.piece)
    yield from targeting.protections(target, attacker.side, by_magic=by_hero)
    if option and not getattr(state.options, option):
        return
    guards = [
        minion
        for minion in state.sides[target.side].minions
        if "intercept" in minion.keywords and not targeting.protections(minion, attacker.side, by_magic=by_hero)
    ]
    yield from targeting.intercepted(guards, target, option)


def _resolve(state: State, move: moves.Resolve) -> Refusals:
    job = state.prompt
    if job is None or not (job.instruction or "").startswith(move.covers):
        yield Refusal(Reason.NO_PROMPT, Rule.RESOLVING)
    elif job.asks == "target" and move.target:
        yield from _aim(state, job, move.target)
    elif job.asks == "choice" and move.choice is not None:
        assert isinstance(job.effects[0], Choose)
        yield from _choice(move.choice, len(job.effects[0].modes), Rule.CHOOSE_ONE)
        if move.target and job.target is None:
            chosen = copy(job)
            chosen.choice = move.choice
            yield from _aim(state, chosen, move.target)
    elif job.asks == "roll":
        if move.choice is not None:
            yield from _choice(move.choice, len(job.candidates), Rule.CHANCE)
        elif move.target and move.target not in job.candidates:
            piece = state.piece(move.target)
            yield Refusal(Reason.WRONG_TARGET, Rule.CHANCE, piece) if piece else _minion_gone()
    elif move.lay_on:
        if job.spell is None or job.asks != "instruction":
            yield Refusal(Reason.NOTHING_TO_LAY, Rule.INFLUENCE)
        elif state.body(move.lay_on) is None:
            yield _minion_gone()
        elif move.lay_on in HEROES:
            yield from _room_beside(state, job.seat)


def _by_hand(state: State, seat: Seat, move: moves.ByHand) -> Refusals:
    waiting = state.prompt.instruction if state.prompt and move.for_card else None
    if (move.for_card or move.covers) and (waiting is None or not waiting.startswith(move.covers)):
        yield Refusal(Reason.NO_PROMPT, Rule.RESOLVING)
    minion = state.minion(move.target)
    if minion and isinstance(move.effect, SwitchSides) and targeting.is_aimed(move.effect):
        yield from _room(state, OTHER[minion.side])
    yield from _aim(state, targeting.by_hand_job(state, seat, move), move.target)
