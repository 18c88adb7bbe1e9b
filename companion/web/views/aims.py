"""Legal targets with their outcomes, and illegal ones with their reasons. The browser holds no rules."""

from companion.engine import legality, moves, offers
from companion.engine.facts import Outcome
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import HEROES, Seat, State
from companion.web.plumbing.language import _
from companion.web.views.notices import refusal_notice
from companion.web.views.viewer import Viewer

_ABOUT_THE_TARGET = frozenset(
    {Reason.INTERCEPTED, Reason.WRONG_TARGET, Reason.NOT_AN_ENEMY, Reason.ENTRY_ON_ITSELF, Reason.ENDLESS}
)


def stops_every_target(verdict: offers.Verdict | None) -> bool:
    return isinstance(verdict, Refusal) and verdict.reason not in _ABOUT_THE_TARGET


class Aims:
    """For the page: each source's targets as [outcome, attacker's outcome], or as an index into `notices`."""

    def __init__(self, viewer: Viewer, seat: Seat) -> None:
        self._viewer = viewer
        self._seat = seat
        self._state = viewer.table.state
        self._refusals: list[Refusal] = []
        self._dies, self._wins, self._yours = _("dies"), _("wins"), _("yours")
        self.sources: dict[str, int | dict[str, int | tuple[str, str]]] = {}

    def as_json(self) -> dict[str, object]:
        notices = [
            str(refusal_notice(refusal, self._viewer, self._seat, forceable=self._forceable))
            for refusal in self._refusals
        ]
        return {"sources": self.sources, "notices": notices}

    @property
    def _forceable(self) -> bool:
        return self._state.prompt is None

    def allows(self, source: str) -> bool:
        return isinstance(self.sources.get(source), dict)

    def refuse(self, source: str, refusal: Refusal) -> None:
        self.sources[source] = self._index(refusal)

    def add(self, source: str, verdicts: dict[str, offers.Verdict]) -> None:
        first = next(iter(verdicts.values()))
        if isinstance(first, Refusal) and stops_every_target(first):
            self.refuse(source, first)
            return
        self.sources[source] = {
            target: self._index(verdict) if isinstance(verdict, Refusal) else self._preview(source, target, verdict)
            for target, verdict in verdicts.items()
        }

    def _index(self, refusal: Refusal) -> int:
        if refusal not in self._refusals:
            self._refusals.append(refusal)
        return self._refusals.index(refusal)

    def _preview(self, source: str, target: str, outcome: Outcome) -> tuple[str, str]:
        before, after = self._state, outcome.state
        own = self._change(before, after, source) if source[0] == "m" and target not in HEROES else ""
        second = self._wins if after.winner == self._seat else own and f"{self._yours} {own}"
        return self._change(before, after, target) or self._unchanged(target), second

    def _unchanged(self, piece: str) -> str:
        """The preview covers the numbers, so it repeats them."""
        minion = self._state.minion(piece)
        return f"{minion.attack}/{minion.health}" if minion else str(self._state.sides[HEROES[piece]].health)

    def _change(self, before: State, after: State, piece: str) -> str:
        if seat := HEROES.get(piece):
            was, now = before.sides[seat].health, after.sides[seat].health
            return f"{was}→{now}" if was != now else ""
        old, new = before.minion(piece), after.minion(piece)
        if old is None or new is None:
            return self._dies
        if old.attack != new.attack and old.damage >= new.damage:
            return f"→{new.attack}/{new.health}"
        return f"{old.health}→{new.health}" if old.health != new.health else ""


def on_the_board(viewer: Viewer, seat: Seat) -> Aims:
    """Everything that one tap can start: each attacker, the Hero Attack, paying, and a waiting prompt."""
    state, aims = viewer.table.state, Aims(viewer, seat)
    if refusal := legality.check(state, seat, moves.Pay(0)):
        aims.refuse("pay", refusal)
        aims.refuse("hero", refusal)
    else:
        aims.add("hero", offers.attacks(state, seat, "hero"))
        for minion in state.sides[seat].minions:
            if minion.attacks_left:
                aims.add(minion.id, offers.attacks(state, seat, minion.id))
    if state.prompt and state.prompt.needs_target:
        aims.add("prompt", offers.at_each(state, seat, moves.Resolve))
    return aims
