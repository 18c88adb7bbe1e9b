"""A question about a player's whole side, such as health or who can attack, is answered from the position."""

from companion.engine import legality, moves
from companion.engine.cards import Card
from companion.engine.rules import Rule
from companion.engine.state import OTHER, SEATS, Seat
from companion.rulebook.table_questions.about_moves import ANYONE, AskedMove, TableQuestion
from companion.rulebook.table_questions.about_sides import SideQuestion
from companion.web.common.language import _
from companion.web.views.rules import move_answer
from companion.web.views.rules.move_answer import TableAnswer
from companion.web.views.viewer import Viewer
from companion.web.words import question_words, refusal_words


def _number(asks: str, seat: Seat, viewer: Viewer) -> TableAnswer:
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
    return TableAnswer(None, None, rule, [f"{viewer.names.seat(seat)} · {line}"], seat, "")


def _attackers(seat: Seat, viewer: Viewer) -> TableAnswer:
    state, lines = viewer.table.state, []
    for minion in state.sides[seat].minions:
        if found := move_answer.answer(
            TableQuestion(frozenset(), (AskedMove("attack", seat, minion.id),), "now"), viewer, {}
        ):
            line = " ".join([f"{viewer.names.piece(minion.piece)}:", *found.lines])
            lines.append((not found.verdict, line))
    listed = [line for _waits, line in sorted(lines, key=lambda one: one[0])]
    return TableAnswer(None, None, Rule.COMBAT, listed or [_("Minions in play: %(count)s.", count=0)], seat, "")


def _interceptors(seat: Seat | None, viewer: Viewer) -> TableAnswer:
    state, names = viewer.table.state, viewer.names
    minions = [minion for one in ([seat] if seat else SEATS) for minion in state.sides[one].minions]
    lines = [question_words.minion_summary(minion, names) for minion in minions if "intercept" in minion.keywords]
    asked = seat and _("Does %(player)s have a minion with Intercept?", player=names.seat(seat))
    verdict = bool(lines) if seat else None
    return TableAnswer(
        asked, verdict, Rule.INTERCEPT, lines or [_("No minion there has Intercept.")], seat or state.active, ""
    )


def _play(question: SideQuestion, seat: Seat, viewer: Viewer) -> TableAnswer:
    """Answer whether a card can be played. If the question names no cost, only a No is certain."""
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
    lines = list(dict.fromkeys(refusal_words.why(refusal, viewer.names) for refusal in stops))
    if len(stops) == len(found):
        return TableAnswer(asked, False, stops[0].rule, lines, seat, "")
    if cost is None and not stops:
        lines.append(_("Yes, if there are crystals for it."))
    lines += _number("crystals", seat, viewer).lines
    return TableAnswer(asked, None if stops or cost is None else True, Rule.CRYSTALS, lines, seat, "")


def answer(question: SideQuestion, viewer: Viewer) -> TableAnswer | None:
    state, names = viewer.table.state, viewer.names
    seat = question.seat or state.active
    playing = [_("%(player)s is playing.", player=names.seat(state.active))]
    match question.asks:
        case "turn":
            asked = question.seat and _("Is %(player)s playing now?", player=names.seat(seat))
            return TableAnswer(asked, seat == state.active if asked else None, Rule.TURN_ORDER, playing, seat, "")
        case "end":
            refusal = legality.check(state, seat, moves.EndTurn())
            asked = _("Can %(player)s end the turn?", player=names.seat(seat))
            lines = [refusal_words.why(refusal, names)] if refusal else playing
            return TableAnswer(asked, not refusal, refusal.rule if refusal else Rule.TURN_ORDER, lines, seat, "")
        case "lethal":
            return move_answer.answer(
                TableQuestion(frozenset(), (AskedMove("kill", seat, ANYONE, OTHER[seat]),)), viewer, {}
            )
        case "attackers":
            return _attackers(seat, viewer)
        case "guards":
            return _interceptors(question.seat, viewer)
        case "minion" | "spell" | "card":
            return _play(question, seat, viewer)
    return _number(question.asks, seat, viewer)
