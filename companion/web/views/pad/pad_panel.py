"""The panel under the pad's keys shows how much of the text the app plays, and why a card is refused.

It also holds the main button's move.
"""

from typing import NamedTuple

from msgspec.structs import replace

from companion.cardtext.pad import text_editing
from companion.cardtext.pad.keys import BLANK, MORE, Keys
from companion.cardtext.tokens import tidy
from companion.engine import legality, moves
from companion.engine.cards import Card, Manual, aimed, every_effect
from companion.engine.refusals import Reason
from companion.engine.state import Minion, Seat, State
from companion.library import card_editing, learning, rereading
from companion.library.files import fields
from companion.problems import Malformed, Stale
from companion.storage import stored_cards
from companion.storage.records import KnownCard
from companion.web.common import group_access
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views.board.refusal_notices import refusal_notice
from companion.web.views.pad import ambiguity_buttons, move_buttons
from companion.web.views.pad.card_draft import Draft, Form, draft, text_to_repair
from companion.web.views.pad.move_buttons import ButtonMove, CardButton
from companion.web.views.viewer import Viewer

_ASKED_LATER = frozenset({Reason.TARGET_NEEDED})


class Pad(NamedTuple):
    button_move: ButtonMove | None = None
    summary: str = ""
    left: tuple[str, ...] = ()  # The players carry out these words themselves.
    namesake: CardButton | None = None
    second_aims: bool = False  # Only aimed effects are left, and a prompt will ask for the target of each.
    printed_costs: tuple[int, ...] = ()
    printed: int | None = None
    in_library: bool = False
    laying: tuple[ButtonMove, ...] = ()  # These moves lay the card beside the hero, face down or face up.
    problem: str = ""
    refusal: str = ""
    forceable: bool = False
    forced: bool = False


def _unread_parts(card: Card) -> tuple[str, ...]:
    manual = [one.text for one in every_effect(card.all_effects()) if isinstance(one, Manual)]
    return (*manual, card.note) if card.note else tuple(manual)


def _only_second_aims(card: Card) -> bool:
    read_singly = [card_editing.read_text(site().db, BLANK["spell"], words) for words in _unread_parts(card)]
    return bool(read_singly and not card.note) and all(
        aimed(one.effects) and not _unread_parts(one) for one in read_singly
    )


def _summary(card: Card, form: Form) -> str:
    return f"{form.get('attack', '?')}/{form.get('health', '?')}" if card.kind == "minion" else ""


def _namesake(card: Card) -> KnownCard | None:
    known = card_editing.find_by_name(site().db, card.name) if card.name else None
    return rereading.current(site().db, known) if known else None


def _refused(shown: Pad, viewer: Viewer, seat: Seat, move: moves.Move, form: Form) -> Pad:
    state, deck = viewer.table.state, viewer.named_cards(seat)
    broken = [no for no in legality.broken_rules(state, seat, move, deck) if no.reason not in _ASKED_LATER]
    refusal, forceable = legality.combine_refusals(broken), not any(no.binding for no in broken)
    if refusal is None or (form.get("forced") and forceable):
        return shown
    notice = refusal_notice(refusal, viewer, seat, forceable=False, aimed=True)
    forced = forceable and "force" in form
    return shown._replace(
        refusal=notice, forceable=forceable, forced=forced, button_move=shown.button_move if forced else None
    )


def _laying(card: Card, paid: int) -> tuple[ButtonMove, ...]:
    """Return the moves that lay a card face down and face up. Only the face-up move holds the card's name."""
    face_up = moves.Lay(True, card.name, paid, spell=True, overload=card.overload, printed=card.cost)
    return move_buttons.face_down(paid, card), ButtonMove(face_up, _("Lay it face up"), paid)


def _with_printed_cost(state: State, seat: Seat, card: Card, paid: int, form: Form) -> tuple[Card, tuple[int, ...]]:
    """Return the card with its printed cost set, and the costs that the player may choose from."""
    costs, chosen = move_buttons.printed_costs(state, seat, card, paid), form.get(f"printed_for_{paid}", type=int)
    return replace(card, cost=chosen if chosen in costs else costs[0]), costs


def _secret(viewer: Viewer, seat: Seat, form: Form, made: Draft, known: KnownCard | None, paid: int) -> Pad:
    typed = made.card if made.complete else replace(BLANK["spell"], overload=made.card.overload)
    card, costs = _with_printed_cost(viewer.table.state, seat, typed, paid, form)
    if known and not made.text:
        card, costs = known.card, ()
    button_move = move_buttons.face_down(paid, card, known.card.key if known else "")
    shown = Pad(button_move, printed_costs=costs if len(costs) > 1 else (), printed=card.cost)
    return _refused(shown, viewer, seat, button_move.move, form)


def _to_play(viewer: Viewer, seat: Seat, form: Form, keys: Keys) -> Pad:
    state, db, paid = viewer.table.state, site().db, min(max(form.get("cost", 0, int), 0), 99)
    if photographed := stored_cards.by_id(db, form.get("known", 0, int) % 2**62):
        photographed = rereading.current(db, photographed)
        card = replace(photographed.card, picture=photographed.card.picture or form.get("picture", ""))
        button_move = ambiguity_buttons.to_play(state, seat, card, photographed.text)
        move = replace(button_move.move, cost=paid)
        return _refused(Pad(button_move, _summary(card, form), _unread_parts(card)), viewer, seat, move, form)
    made = draft(db, form, keys)
    known = _namesake(made.card)
    # A card without attack and health is not a minion, whichever keys are showing.
    kind = made.card.kind if made.complete else "spell"
    if text_editing.is_secret(made.text or (known.text if known else ""), kind) or text_editing.names_a_secret(
        made.card.name or ""
    ):
        return _secret(viewer, seat, form, made, known, paid)
    card, costs = _with_printed_cost(state, seat, made.card, paid, form)
    shown = Pad(
        ambiguity_buttons.to_play(state, seat, card, made.text) if made.complete else None,
        _summary(card, form),
        _unread_parts(card),
        namesake=ambiguity_buttons.card_button(state, seat, known.card, known.text)
        if known and known.card != card
        else None,
        second_aims=_only_second_aims(card),
        printed_costs=costs if len(costs) > 1 else (),
        printed=card.cost,
        laying=_laying(card, paid) if keys.panel == MORE and not keys.on_minion else (),
    )
    # The pad opens on the minion's keys, so a full board is reported only after one of them is pressed.
    begun = made.complete or (keys.on_minion and ("attack" in form or "health" in form))
    return _refused(shown, viewer, seat, moves.Play(card if begun else BLANK["spell"], cost=paid), form)


def _repair_move(minion: Minion, card: Card, text: str, *, in_library: bool) -> ButtonMove:
    move = moves.Correct(minion.id, moves.Corrections(card=card))
    return ButtonMove(move, move_buttons.label(card), extra={"text": text, "repair_library": in_library})


def _to_repair(minion: Minion, form: Form, keys: Keys) -> Pad:
    db, old, printed = site().db, minion.card, form.get("printed", type=int)
    card, complete, text = draft(db, form, keys, old.answers)
    card = replace(card, cost=None if printed is None else min(max(printed, 0), 999), figure=old.figure)
    if tidy(text) == tidy(text_to_repair(db, old)):
        # Reading the same words again could only lose something, such as the card that a summon stood for.
        card, text = fields.with_face(old, card), ""
    known, may_save = _namesake(card), group_access.has_access()
    other = known if known and (known.card.key != old.key or not learning.is_repairable(db, old)) else None
    namesake = None
    if other and other.card.kind == "minion":
        namesake = CardButton(other.card, _repair_move(minion, other.card, other.text, in_library=may_save), other.text)
    # Another card of this name is never overwritten. The minion becomes that card, or changes at this table only.
    in_library = may_save and other is None
    offered = in_library and (keys.panel == MORE or "only_here" in form)
    ready = complete and keys.on_minion
    button_move = _repair_move(minion, card, text, in_library=in_library and "only_here" not in form) if ready else None
    return Pad(button_move, _summary(card, form), _unread_parts(card), namesake, in_library=offered)


def _by_hand(form: Form, keys: Keys) -> Pad:
    effects, target = keys.text.card.effects, form.get("target") or None
    if not effects:
        return Pad()
    if len(effects) > 1 or isinstance(effects[0], Manual):
        return Pad(problem=_("By hand, the app applies one effect that it can read at a time."))
    return Pad(move_buttons.by_hand(effects[0], target, for_card=bool(form.get("for_card"))))


def pad(viewer: Viewer, seat: Seat, form: Form, keys: Keys) -> Pad:
    if form.get("mode") == "effect":
        return _by_hand(form, keys)
    try:
        if form.get("mode") != "repair":
            return _to_play(viewer, seat, form, keys)
        if minion := viewer.table.state.minion(form.get("target")):
            return _to_repair(minion, form, keys)
    except Malformed:
        return Pad(problem=_("A card has at most four short tribes, and numbers up to 999."))
    raise Stale("That minion is no longer on the table.")
