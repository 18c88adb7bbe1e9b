"""What the pad shows under its keys: all that will be played, why it can't be, and the move that its main key sends."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.engine import legality, moves
from companion.engine.cards import KEYWORDS, Card
from companion.engine.refusals import Reason
from companion.engine.state import Minion, Seat
from companion.library import collection, learning
from companion.problems import Stale
from companion.storage import cards as stored
from companion.storage.records import KnownCard
from companion.web.plumbing import visitor
from companion.web.plumbing.language import _
from companion.web.plumbing.site import site
from companion.web.views import orders
from companion.web.views.composer import Composer, Keys
from companion.web.views.draft import BLANK, Draft, Overfull, draft, keyed_part, sent_parts
from companion.web.views.notices import refusal_notice
from companion.web.views.orders import Offer, Order
from companion.web.views.viewer import Viewer
from companion.web.words import cards

_ASKED_LATER = frozenset({Reason.TARGET_NEEDED})


class Line(NamedTuple):
    words: str
    left: bool = False  # to the players
    sent: str = ""  # the part that its key takes off the card
    replaced: bool = False


class Pad(NamedTuple):
    lines: tuple[Line, ...] = ()
    order: Order | None = None
    summary: str = ""
    part: Card | None = None  # the effect on the keys, which "Add" moves on to the card
    namesake: Offer | None = None
    printed_costs: tuple[int, ...] = ()
    printed: int | None = None
    in_library: bool = False
    laying: tuple[Order, ...] = ()  # beside the hero, face down or up
    problem: str = ""
    refusal: str = ""
    forceable: bool = False
    forced: bool = False


def _lines(made: Draft, form: Keys) -> tuple[Line, ...]:
    """Without the keywords that show as pressed keys, so that a plain minion leaves the keys their room."""
    on_show = set(form.getlist("keywords")) & set(KEYWORDS[:3])
    lines = [Line(line.words, line.left) for line in cards.lines(made.read) if line.ability not in on_show]
    for part in made.parts:
        lines += [Line(line.words, line.left, part.sent, part.replaced) for line in cards.lines(part.card)]
    return tuple(lines)


def _summary(made: Draft, form: Keys) -> str:
    numbers = f"{form.get('attack', '?')}/{form.get('health', '?')}" if made.card.kind == "minion" else ""
    return f"{made.card.name or ''} {numbers}".strip()


def _namesake(card: Card) -> KnownCard | None:
    return collection.namesake(site().db, card.name) if card.name else None


def _refused(shown: Pad, viewer: Viewer, seat: Seat, move: moves.Play, form: Keys) -> Pad:
    state, deck = viewer.table.state, viewer.named_cards(seat)
    refusal = next((no for no in legality.broken_rules(state, seat, move, deck) if no.reason not in _ASKED_LATER), None)
    if refusal is None or (form.get("forced") and not refusal.binding):
        return shown
    notice, forceable = refusal_notice(refusal, viewer, seat, forceable=False), not refusal.binding
    forced = forceable and "force" in form
    return shown._replace(refusal=notice, forceable=forceable, forced=forced, order=shown.order if forced else None)


def _laying(card: Card, paid: int) -> tuple[Order, ...]:
    """A face-down card's name never leaves the pad."""
    return (
        Order(moves.Lay(cost=paid), _("Lay it face down")),
        Order(moves.Lay(True, card.name, paid), _("Lay it face up")),
    )


def _to_play(viewer: Viewer, seat: Seat, form: Keys, part: Card | None) -> Pad:
    state, db, paid = viewer.table.state, site().db, min(max(form.get("cost", 0, int), 0), 99)
    photographed = stored.by_id(db, form.get("known", 0, int) % 2**62)
    if photographed:
        card = replace(photographed.card, picture=photographed.card.picture or form.get("picture", ""))
        lines = tuple(Line(line.words, line.left) for line in cards.lines(card))
        shown = Pad(lines, orders.to_play(state, seat, card, photographed.text), orders.label(card))
        return _refused(shown, viewer, seat, moves.Play(card, cost=paid), form)
    made = draft(db, form, part)
    costs = orders.printed_costs(state, seat, made.card, paid)
    printed = form.get(f"printed_for_{paid}", type=int)
    card = replace(made.card, cost=printed if printed in costs else costs[0])
    known = _namesake(card)
    shown = Pad(
        _lines(made, form),
        orders.to_play(state, seat, card, made.text) if made.complete else None,
        _summary(made, form),
        namesake=orders.offer(state, seat, known.card) if known and known.card != card else None,
        printed_costs=costs if len(costs) > 1 else (),
        printed=card.cost,
        laying=_laying(card, paid) if form.get("tab") == "other" and not made.parts else (),
    )
    # The pad opens on the minion's keys, so a full board is no objection until one of them is pressed.
    begun = made.complete or "attack" in form or "health" in form
    return _refused(shown, viewer, seat, moves.Play(card if begun else BLANK["spell"], cost=paid), form)


def _repair_order(minion: Minion, card: Card, text: str, *, in_library: bool) -> Order:
    move = moves.Correct(minion.id, moves.Corrections(card=card))
    return Order(move, orders.label(card), extra={"text": text, "repair_library": in_library})


def _to_repair(minion: Minion, form: Keys, part: Card | None) -> Pad:
    made, printed = draft(site().db, form, part), form.get("printed", type=int)
    card = replace(made.card, cost=None if printed is None else min(max(printed, 0), 999))
    known, may_teach = _namesake(card), visitor.has_pass()
    other = (
        known
        if known and (known.card.key != minion.card.key or not learning.repairable(site().db, minion.card))
        else None
    )
    namesake = None
    if other and other.card.kind == "minion":
        namesake = Offer(other.card, _repair_order(minion, other.card, other.text, in_library=may_teach))
    # Another card of this name is never overwritten: the minion becomes that card, or differs from it here alone.
    in_library = may_teach and other is None
    order = _repair_order(minion, card, made.text, in_library=in_library and "only_here" not in form)
    return Pad(_lines(made, form), order, _summary(made, form), namesake=namesake, in_library=in_library)


def _by_hand(keyed: Composer | None, form: Keys) -> Pad:
    if keyed is None or keyed.effect is None:
        return Pad()
    effect, target, for_card = keyed.effect, form.get("target") or None, bool(form.get("for_card"))
    order = orders.by_hand(effect, target, for_card=for_card)
    return Pad((Line(order.label),), order)


def pad(viewer: Viewer, seat: Seat, form: Keys, keyed: Composer | None) -> Pad:
    if form.get("mode") == "effect":
        return _by_hand(keyed, form)
    part = keyed_part(keyed)
    try:
        if form.get("mode") != "repair":
            shown = _to_play(viewer, seat, form, part)
        elif minion := viewer.table.state.minion(form.get("target")):
            shown = _to_repair(minion, form, part)
        else:
            raise Stale("That minion is no longer on the table.")
    except Overfull:
        # The parts stay listed, or there would be no key to take one off with.
        lines = tuple(
            Line(line.words, sent=sent) for sent, card in sent_parts(form, "part") for line in cards.lines(card)
        )
        return Pad(lines, problem=_("That is more than one card can hold. Take something off it."))
    if keyed and keyed.adding:
        return Pad(shown.lines, part=part)
    return shown._replace(part=part)
