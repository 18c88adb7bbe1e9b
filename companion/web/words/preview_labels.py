"""Preview labels say what a move would do to its target and its attacker, in the few letters that fit on a tile."""

from companion.engine import previews
from companion.engine.facts import Kind, Outcome
from companion.engine.state import HEROES, Minion, Seat, State
from companion.web.common.language import _, ngettext
from companion.web.common.render_cache import per_language
from companion.web.words import card_words

# A label holds the target's outcome, the attacker's outcome and a remark. The label for attacking with all also holds
# each attacker's outcome, by minion id.
PreviewLabel = tuple[str, str, str] | tuple[str, str, str, dict[str, str]]


@per_language
def _words() -> dict[str, str]:
    return {
        "dies": _("dies"),
        "to hand": _("to hand"),
        "leaves": _("leaves"),
        "changes sides": _("changes sides"),
        "reborn": _("is reborn"),
        "immune": _("immune"),
        "silenced": _("silenced"),
        "wins": _("wins"),
        "loses": _("you lose"),
        "draw": _("a draw"),
        "random": _("random"),
        "roll": _("then a roll"),
        "more": _("then more"),
        "untried": _("no preview"),
    }


_WAYS_OUT = {Kind.RETURNED: "to hand", Kind.REMOVED: "leaves"}


class PreviewLabels:
    def __init__(self, state: State, seat: Seat) -> None:
        self._state = state
        self._seat = seat
        self._words = _words()
        self._minions = {minion.id: minion for minion in state.minions()}

    def for_target(self, preview: Outcome | previews.Untried, target: str, attacker: str | None) -> PreviewLabel:
        if isinstance(preview, previews.Untried):
            return "?", "", self._words["untried"]
        change, own = self._change(preview, target), self._change(preview, attacker) if attacker else ""
        remark = self._remark(preview.state)
        if not change and remark == "roll":
            return self._words["random"], own, ""
        return change or self._unchanged(target), own, remark and self._words[remark]

    def for_attack_all(self, preview: Outcome | previews.Untried, target: str) -> PreviewLabel:
        """Label an attack by all ready minions, with how many of them die, and how many attack if some stay back."""
        change, _own, remark = self.for_target(preview, target, None)[:3]
        if isinstance(preview, previews.Untried):
            return change, "", remark
        row = [minion.id for minion in self._state.sides[self._seat].minions]
        each = {minion: words for minion in row if (words := self._change(preview, minion))}
        dead = sum(words == self._words["dies"] for words in each.values())
        if not remark and any(fact.kind is Kind.STAYED for fact in preview.facts):
            remark = ngettext("only %(num)s attacks", "only %(num)s attack", preview.facts[0].amount)
        return change, _("you lose %(count)s", count=dead) if dead else "", remark, each

    def _remark(self, after: State) -> str:
        if after.winner:
            return "wins" if after.winner == self._seat else "draw" if after.winner == "draw" else "loses"
        if after.prompt and after.prompt != self._state.prompt:
            return "roll" if after.prompt.asks == "roll" else "more"
        return ""

    def _unchanged(self, piece: str) -> str:
        """Return the piece's current numbers, because the label hides them on the tile."""
        minion = self._minions.get(piece)
        return f"{minion.attack}/{minion.health}" if minion else str(self._state.sides[HEROES[piece]].health)

    def _change(self, outcome: Outcome, piece: str) -> str:
        if seat := HEROES.get(piece):
            was, now = self._state.sides[seat], outcome.state.sides[seat]
            if was.health != now.health:
                return f"{was.health}→{now.health}"
            return self._statuses(outcome, piece, was.keywords, now.keywords)
        old, new = self._minions[piece], outcome.state.minion(piece)
        return self._gone(outcome, old) if new is None else self._of_a_minion(outcome, old, new)

    def _gone(self, outcome: Outcome, minion: Minion) -> str:
        way_out = "dies"
        for fact in outcome.facts:
            if fact.kind in _WAYS_OUT and fact.piece and fact.piece.id == minion.id:
                way_out = _WAYS_OUT[fact.kind]
            elif fact.kind is Kind.REBORN and fact.source and fact.source.id == minion.id:
                way_out = "reborn"
        return self._words[way_out]

    def _of_a_minion(self, outcome: Outcome, old: Minion, new: Minion) -> str:
        if new.dead:
            return self._words["dies"]
        if new.side != old.side:
            return self._words["changes sides"]
        wounded = new.damage > old.damage and new.health != old.health
        if new.card is not old.card or (old.attack != new.attack and not wounded):
            return f"→{new.attack}/{new.health}"
        if old.health != new.health:
            return f"{old.health}→{new.health}"
        if new.silenced != old.silenced:
            return self._words["silenced"]
        return self._statuses(outcome, old.id, old.keywords, new.keywords)

    def _statuses(self, outcome: Outcome, piece: str, was: tuple[str, ...], now: tuple[str, ...]) -> str:
        if was != now:
            lost = [f"−{card_words.ability(keyword)}" for keyword in was if keyword not in now]
            return " ".join(lost + [f"+{card_words.ability(keyword)}" for keyword in now if keyword not in was])
        spared = "immune" in now and any(
            fact.kind is Kind.PREVENTED and fact.piece and fact.piece.id == piece for fact in outcome.facts
        )
        return self._words["immune"] if spared else ""
