"""The one place that decides whether a move is allowed. Buttons, previews and submissions all ask here."""

from collections.abc import Iterator

from companion.engine import moves
from companion.engine.cards import Damage, Effects, SwitchSides, aimed
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import HERO_ATTACK_COST, MAX_MINIONS, OTHER, Minion, Option, Piece, Seat, State, Step
from companion.engine.targets import is_own_entry, may_aim

Refusals = Iterator[Refusal]
Deck = frozenset[str]  # the keys of the named cards in the deck that a player picked
NO_DECK: Deck = frozenset()


def check(state: State, seat: Seat, move: moves.Move, deck: Deck = NO_DECK) -> Refusal | None:
    """The first rule that stops the move, or None when it may be made."""
    forced = isinstance(move, moves.Action) and move.force
    for refusal in broken_rules(state, seat, move, deck):
        if not forced or refusal.binding:
            return refusal
    return None


def broken_rules(state: State, seat: Seat, move: moves.Move, deck: Deck = NO_DECK) -> Refusals:
    """In order: phase, prompt, whose turn, order of actions, the card itself, cost, room, target, Intercept."""
    if state.phase == "over":
        yield Refusal(Reason.GAME_OVER, "game-end")
    elif isinstance(move, moves.Mulligan):
        yield from _mulligan(state, seat, move)
    elif isinstance(move, moves.Configure | moves.Start):
        if state.phase != "setup":
            yield Refusal(Reason.ALREADY_STARTED, "setup")
    elif state.phase == "setup":
        yield Refusal(Reason.NOT_STARTED, "setup")
    else:
        yield from _in_play(state, seat, move, deck)


def _in_play(state: State, seat: Seat, move: moves.Move, deck: Deck) -> Refusals:
    if isinstance(move, (moves.Action, moves.EndTurn, moves.TakeTurn)):
        if state.prompt:
            yield Refusal(Reason.PROMPT_WAITING, state.prompt.rule, state.prompt.source, state.prompt.seat)
        if isinstance(move, moves.TakeTurn):
            if seat == state.active:
                yield Refusal(Reason.ALREADY_YOUR_TURN, "turn-order")
        elif seat != state.active:
            yield Refusal(Reason.NOT_YOUR_TURN, "turn-order", seat=state.active)
    match move:
        case moves.Attack():
            yield from _attack(state, seat, move)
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
        case moves.Correct() if state.piece(move.target) is None:
            yield _gone()


def _gone() -> Refusal:
    return Refusal(Reason.MINION_GONE, "discard")


def _mulligan(state: State, seat: Seat, move: moves.Mulligan) -> Refusals:
    side = state.sides[seat]
    if state.phase != "setup":
        yield Refusal(Reason.SWAP_TOO_LATE, "mulligan")
    if side.swapped is not None:
        yield Refusal(Reason.SWAPPED_ALREADY, "mulligan")
    if move.count > side.hand:
        yield Refusal(Reason.SWAP_TOO_MANY, "mulligan", needed=move.count, held=side.hand)


def _past(state: State, seat: Seat, step: Step) -> bool:
    return state.step > step and seat == state.active and not state.options.free_order


def _card_from_hand(state: State, seat: Seat) -> Refusals:
    side = state.sides[seat]
    if side.hand == 0:
        yield Refusal(Reason.HAND_EMPTY, "hand-limit")
    if side.deck == 0 and state.options.empty_deck_locks_hand:
        yield Refusal(Reason.HAND_LOCKED, "empty-deck", option="empty_deck_locks_hand")


def _cost(state: State, seat: Seat, cost: int) -> Refusals:
    ready = state.sides[seat].ready
    if cost > ready:
        yield Refusal(Reason.TOO_FEW_CRYSTALS, "crystals", needed=cost, held=ready)


def _room(state: State, seat: Seat) -> Refusals:
    if len(state.sides[seat].minions) >= MAX_MINIONS:
        yield Refusal(Reason.BOARD_FULL, "board-limit", seat=seat)


def _play(state: State, seat: Seat, move: moves.Play, deck: Deck) -> Refusals:
    card = move.card
    if _past(state, seat, Step.CARDS):
        reason = Reason.CARD_AFTER_HERO_ATTACK if state.step == Step.HERO_ATTACK else Reason.CARD_AFTER_ATTACK
        yield Refusal(reason, "turn-order", option="free_order")
    if card.cost is None:
        yield Refusal(Reason.SUMMON_ONLY, "summon")
    yield from _card_from_hand(state, seat)
    if deck and card.key in deck and card.key in state.sides[seat].played:
        yield Refusal(Reason.SECOND_COPY, "deck", Piece("spell", seat, card.name))
    yield from _cost(state, seat, move.price)
    if card.kind == "spell":
        yield from _aim(state, seat, card.effects, move.target, "spells")
        target = state.piece(move.target) if move.target else None
        hurts = any(isinstance(effect, Damage) for effect in aimed(card.effects))
        if target and hurts and state.options.intercept_stops_spells:
            yield from _intercept(state, seat, target, "intercept_stops_spells")
        return
    yield from _room(state, seat)
    if move.target == state.next_id and aimed(card.entry):
        yield Refusal(Reason.ENTRY_ON_ITSELF, "entry")
    elif move.target:
        yield from _aim(state, seat, card.entry, move.target, "entry")


def _aim(state: State, seat: Seat, effects: Effects, target: str | None, rule: str) -> Refusals:
    if not aimed(effects):
        return
    if target is None:
        yield Refusal(Reason.TARGET_NEEDED, rule)
    elif (piece := state.piece(target)) is None:
        yield _gone()
    elif not may_aim(effects, piece, seat):
        yield Refusal(Reason.WRONG_TARGET, rule, piece)


def _hero_attack(state: State, seat: Seat, move: moves.HeroAttack) -> Refusals:
    if _past(state, seat, Step.HERO_ATTACK):
        yield Refusal(Reason.HERO_ATTACK_AFTER_ATTACK, "turn-order", option="free_order")
    if state.sides[seat].hero_attacked:
        yield Refusal(Reason.HERO_ATTACK_USED, "hero-attack")
    yield from _cost(state, seat, HERO_ATTACK_COST)
    if (target := state.piece(move.target)) is None:
        yield _gone()
    elif target.side == seat:
        yield Refusal(Reason.NOT_AN_ENEMY, "hero-attack", target)
    elif state.options.intercept_stops_hero:
        yield from _intercept(state, seat, target, "intercept_stops_hero")


def _attack(state: State, seat: Seat, move: moves.Attack) -> Refusals:
    if (attacker := state.minion(move.attacker)) is None:
        yield _gone()
    elif attacker.side != seat:
        yield Refusal(Reason.NOT_YOUR_MINION, "combat", attacker.piece)
    elif attacker.attacks_left == 0:
        yield _why_exhausted(attacker)
    if (target := state.piece(move.target)) is None:
        yield _gone()
    elif target.side == seat:
        yield Refusal(Reason.NOT_AN_ENEMY, "combat", target)
    else:
        yield from _intercept(state, seat, target, None)


def _why_exhausted(minion: Minion) -> Refusal:
    if minion.just_arrived and not minion.attacks_made and "charge" not in minion.keywords:
        return Refusal(Reason.JUST_ARRIVED, "minion-exhausted", minion.piece)
    if "frenzy" not in minion.keywords or not minion.attacks_made:
        return Refusal(Reason.ALREADY_ATTACKED, "combat", minion.piece)
    return Refusal(
        Reason.FRENZY_SPENT if minion.attacks_made > 1 else Reason.FRENZY_INTERRUPTED, "frenzy", minion.piece
    )


def _intercept(state: State, seat: Seat, target: Piece, option: Option | None) -> Refusals:
    if target.side == seat:
        return
    guards = [minion for minion in state.sides[target.side].minions if "intercept" in minion.keywords]
    if guards and all(guard.id != target.id for guard in guards):
        yield Refusal(Reason.INTERCEPTED, "intercept", guards[0].piece, held=len(guards), option=option)


def _resolve(state: State, move: moves.Resolve) -> Refusals:
    job = state.prompt
    if job is None:
        yield Refusal(Reason.NO_PROMPT, "resolving")
    elif move.target and job.needs_target:
        if is_own_entry(job, move.target):
            yield Refusal(Reason.ENTRY_ON_ITSELF, "entry")
        yield from _aim(state, job.seat, job.effects, move.target, job.rule)


def _by_hand(state: State, seat: Seat, move: moves.ByHand) -> Refusals:
    effects = (move.effect,)
    minion = state.minion(move.target)
    if minion and isinstance(move.effect, SwitchSides) and aimed(effects):
        yield from _room(state, OTHER[minion.side])
    yield from _aim(state, seat, effects, move.target, "spells")
