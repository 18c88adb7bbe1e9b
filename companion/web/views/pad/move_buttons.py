"""A button carries its move together with what the page must still ask for, such as a mode, a place or a target."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext import excerpts
from companion.cardtext.pad.text_editing import is_secret, names_a_secret
from companion.engine import moves, pricing, targeting
from companion.engine.cards import Card, Choose, Effect, Effects, If, Manual, aimed, every_effect
from companion.engine.state import MAX_CRYSTALS, Seat, State
from companion.web.common.language import _
from companion.web.words import card_words

DEAREST_PRINTED_COST = 25
_PRINTED_COSTS_OFFERED = 4


class ButtonMove(msgspec.Struct, frozen=True, omit_defaults=True):
    move: moves.Move
    label: str
    price: int | None = None
    minion: bool = False
    aimed: bool = False
    places: bool = False
    modes: "tuple[ButtonMove, ...]" = ()
    asks: str = ""  # The modes answer this question. It is empty when they are the card's own "Choose one".
    answer: str = ""  # This is the button's label when it is one of the answers to `asks`.
    random: "tuple[ButtonMove, ...]" = ()  # These apply the same effect to a random target.
    entry_aimed: bool = False  # A drag may give the minion's Entry its target.
    no_target: bool = False  # The move needs a target, and none is legal.
    secret: str = ""  # This is a face-down card's key, which stays in the browser.
    extra: dict[str, object] | None = None  # These fields are sent in the request beside the move.


class CardButton(NamedTuple):
    card: Card
    button_move: ButtonMove
    text: str = ""  # This is the card's printed text.


def label(card: Card) -> str:
    return (
        card_words.title(card)
        if card.name or card.kind == "minion"
        else card_words.gist(card) or card_words.title(card)
    )


def effects_label(effects: Effects) -> str:
    words = card_words.effects(effects)
    return words[:1].upper() + words[1:]


def _names_own_neighbours(value: object) -> bool:
    if isinstance(value, dict):
        if value.get("beside") and value.get("ref") == "self":
            return True
        value = [inner for name, inner in value.items() if name != "card"]
    return isinstance(value, list | tuple) and any(map(_names_own_neighbours, value))


def affects_neighbours(card: Card) -> bool:
    return card.kind == "minion" and _names_own_neighbours(msgspec.to_builtins(card))


def row_matters(state: State, seat: Seat) -> bool:
    return any(
        not one.silenced and affects_neighbours(replace(one.card, entry=())) for one in state.sides[seat].minions
    )


def face_down(price: int, card: Card, key: str = "") -> ButtonMove:
    """The move holds only what the card does to the crystals, so nothing else of it can reach the opponent."""
    move = moves.Lay(cost=price, spell=card.kind == "spell", overload=card.overload, printed=card.cost)
    return ButtonMove(move, _("Lay it face down"), price, secret=key)


def to_play(state: State, seat: Seat, card: Card, text: str = "") -> ButtonMove:
    """Build the move that plays a card. A minion's Entry is aimed at a prompt, once the minion is on the table."""
    price, places, minion = pricing.price(state, seat, card), affects_neighbours(card), card.kind == "minion"
    if is_secret(text or _unread_start(card), card.kind) or names_a_secret(card.name or ""):
        return face_down(price, card, card.key)

    def button_move(words: str, choice: int | None = None) -> ButtonMove:
        job = targeting.card_job(state, seat, card, choice)
        wanted, legal = bool(targeting.aimed_effects(state, job)), bool(targeting.legal_targets(state, job))
        return ButtonMove(
            moves.Play(card, choice=choice), words, price, minion, legal and not minion, places,
            entry_aimed=legal and minion, no_target=wanted and not (legal or minion),
            extra={"text": text} if text else None,
        )  # fmt: skip

    choose = targeting.first_choice(card.entry if minion else card.effects)
    labels = _mode_labels(choose, text, "entry" if minion else "effects") if choose else ()
    return replace(
        button_move(label(card)), modes=tuple(button_move(words, index) for index, words in enumerate(labels))
    )


def _mode_labels(choose: Choose, text: str, moment: str) -> tuple[str, ...]:
    printed = text and excerpts.ability(text, moment)
    return (printed and excerpts.modes(printed, len(choose.modes))) or tuple(map(effects_label, choose.modes))


def _unread_start(card: Card) -> str:
    """Return the unread start of a card's text, which stands in when the printed text isn't known."""
    first = card.effects[0] if card.effects else None
    return first.text if isinstance(first, Manual) else card.note or ""


def card_button(state: State, seat: Seat, card: Card, text: str) -> CardButton:
    return CardButton(card, to_play(state, seat, card, text), text)


def by_price(buttons: Iterable[CardButton]) -> dict[int, list[CardButton]]:
    """Group the buttons by what each card costs in this position, which may differ from its printed cost."""
    by_cost: dict[int, list[CardButton]] = {price: [] for price in range(MAX_CRYSTALS + 1)}
    for one in buttons:
        if one.card.cost is not None and one.button_move.price in by_cost:
            by_cost[one.button_move.price].append(one)
    return by_cost


def depends_on_the_table(card: Card) -> bool:
    """Tell whether the card's price, or its need for a target, can change with any move."""
    return bool(card.prices) or any(isinstance(effect, If) for effect in every_effect(card.effects))


def printed_costs(state: State, seat: Seat, card: Card, paid: int) -> tuple[int, ...]:
    """Return the costs that may be printed on a new card that is played for `paid`, the likeliest first."""
    if not (card.prices or pricing.in_force(state, seat)):
        return (paid,)
    costs = range(DEAREST_PRINTED_COST + 1)
    fitting = [cost for cost in costs if pricing.price(state, seat, replace(card, cost=cost)) == paid]
    return tuple(dict.fromkeys([*fitting[:_PRINTED_COSTS_OFFERED], paid]))


def by_hand(effect: Effect, target: str | None = None, *, for_card: bool = False) -> ButtonMove:
    needs_target = target is None and bool(aimed((effect,)))
    return ButtonMove(moves.ByHand(effect, target, for_card), effects_label((effect,)), aimed=needs_target)
