"""A question about a whole side of the table, answered from the position."""

from companion.engine import legality, moves
from companion.engine.cards import Card
from companion.engine.rules import Rule
from companion.engine.state import OTHER, SEATS, Seat
from companion.rulebook.table.reading import ANYONE, Question, Reading
from companion.rulebook.table.sides import SideQuestion
from companion.web.plumbing.language import _
from companion.web.views import live_answer
from companion.web.views.live_answer import Answer
from companion.web.views.viewer import Viewer
from companion.web.words import live_questions, refusals


def _figure(asks: str, seat: Seat, viewer: Viewer) -> Answer:
    side = viewer.table.state.sides[seat]
    rule, line = {
        "health": (Rule.HERO_HEALTH, _("Health: %(count)s.", count=side.health)),
        "crystals": (Rule.CRYSTALS, _("Ready crystals: %(ready)s of %(all)s.", ready=side.ready, all=side.crystals)),
        "cards": (
            Rule.HAND_LIMIT,
            _("Cards in hand: %(hand)s. In the deck: %(deck)s.", hand=side.hand, deck=side.deck),
        ),
        "minions": (Rule.BOARD_LIMIT, _("Minions in play: %(count)s.", count=len(side.minions))),
    }[asks]
    return Answer(None, None, rule, [f"{viewer.names.seat(seat)} · {line}"], seat, "")


def _attackers(seat: Seat, viewer: Viewer) -> Answer:
    state, lines = viewer.table.state, []
    for minion in state.sides[seat].minions:
        if found := live_answer.answer(Question(frozenset(), (Reading("attack", seat, minion.id),), "now"), viewer, {}):
            line = " ".join([f"{viewer.names.piece(minion.piece)}:", *found.lines])
            lines.append((not found.verdict, line))
    listed = [line for _waits, line in sorted(lines, key=lambda one: one[0])]
    return Answer(None, None, Rule.COMBAT, listed or [_("Minions in play: %(count)s.", count=0)], seat, "")


def _guards(seat: Seat | None, viewer: Viewer) -> Answer:
    state, names = viewer.table.state, viewer.names
    minions = [minion for one in ([seat] if seat else SEATS) for minion in state.sides[one].minions]
    lines = [live_questions.standing(minion, names) for minion in minions if "intercept" in minion.keywords]
    asked = seat and _("Does %(player)s have a minion with Intercept?", player=names.seat(seat))
    verdict = bool(lines) if seat else None
    return Answer(
        asked, verdict, Rule.INTERCEPT, lines or [_("No minion there has Intercept.")], seat or state.active, ""
    )


def _play(question: SideQuestion, seat: Seat, viewer: Viewer) -> Answer:
    """With no cost named, only a No is sure."""
    state, cost, player = viewer.table.state, question.cost, viewer.names.seat(seat)
    cards = [Card(kind="minion", cost=cost or 0, attack=1, health=1), Card(kind="spell", cost=cost or 0)]
    tried = [card for card in cards if question.asks in ("card", card.kind)]
    found = [legality.check(state, seat, moves.Play(card, cost=0 if cost is None else None)) for card in tried]
    asked = {
        "minion": _("Can %(player)s play a minion now?", player=player),
        "spell": _("Can %(player)s cast a spell now?", player=player),
        "card": _("Can %(player)s play a card now?", player=player),
    }[question.asks]
    if cost is not None:
        asked = f"{asked} {_('Its cost: %(cost)s.', cost=cost)}"
    stops = [refusal for refusal in found if refusal]
    lines = list(dict.fromkeys(refusals.why(refusal, viewer.names) for refusal in stops))
    if len(stops) == len(found):
        return Answer(asked, False, stops[0].rule, lines, seat, "")
    if cost is None and not stops:
        lines.append(_("Yes, if there are crystals for it."))
    lines += _figure("crystals", seat, viewer).lines
    return Answer(asked, None if stops or cost is None else True, Rule.CRYSTALS, lines, seat, "")


def answer(question: SideQuestion, viewer: Viewer) -> Answer | None:
    state, names = viewer.table.state, viewer.names
    seat = question.seat or state.active
    playing = [_("%(player)s is playing.", player=names.seat(state.active))]
    match question.asks:
        case "turn":
            asked = question.seat and _("Is %(player)s playing now?", player=names.seat(seat))
            return Answer(asked, seat == state.active if asked else None, Rule.TURN_ORDER, playing, seat, "")
        case "end":
            refusal = legality.check(state, seat, moves.EndTurn())
            asked = _("Can %(player)s end the turn?", player=names.seat(seat))
            lines = [refusals.why(refusal, names)] if refusal else playing
            return Answer(asked, not refusal, refusal.rule if refusal else Rule.TURN_ORDER, lines, seat, "")
        case "lethal":
            return live_answer.answer(Question(frozenset(), (Reading("kill", seat, ANYONE, OTHER[seat]),)), viewer, {})
        case "attackers":
            return _attackers(seat, viewer)
        case "guards":
            return _guards(question.seat, viewer)
        case "minion" | "spell" | "card":
            return _play(question, seat, viewer)
    return _figure(question.asks, seat, viewer)
