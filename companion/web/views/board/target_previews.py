"""The browser knows no rules, so the server sends it each legal target's outcome and each illegal one's reason."""

import msgspec
from msgspec.structs import replace

from companion.engine import legality, moves, previews
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import Seat
from companion.web.common.language import _
from companion.web.views.board import prompts
from companion.web.views.board.refusal_notices import refusal_notice
from companion.web.views.viewer import Viewer
from companion.web.words.preview_labels import PreviewLabel, PreviewLabels

Aimable = moves.Play | moves.ByHand | moves.Resolve

_ABOUT_THE_TARGET = frozenset(
    {
        Reason.INTERCEPTED, Reason.WRONG_TARGET, Reason.NOT_AN_ENEMY, Reason.ENTRY_ON_ITSELF, Reason.ENDLESS,
        Reason.STEALTHY, Reason.IMMUNE, Reason.ELUSIVE, Reason.SPARES_HEROES, Reason.RUSHING, Reason.BOARD_FULL,
        Reason.TOO_MANY_MARKERS,
    }
)  # fmt: skip


def stops_every_target(preview: previews.Preview | None) -> bool:
    return isinstance(preview, Refusal) and preview.reason not in _ABOUT_THE_TARGET


class TargetPreviews:
    """For each source of a move, this maps every target to a preview label or to the index of a refusal notice."""

    def __init__(self, viewer: Viewer, seat: Seat) -> None:
        self._viewer = viewer
        self._seat = seat
        self._labels = PreviewLabels(viewer.table.state, seat)
        self._refusals: list[Refusal] = []
        self.sources: dict[str, int | dict[str, int | PreviewLabel]] = {}
        self.answer: moves.ByHand | None = None  # A tap on a prompt's target sends this move in place of `resolve`.

    def as_json(self) -> dict[str, object]:
        forceable = self._viewer.table.state.prompt is None
        notices = [str(refusal_notice(no, self._viewer, self._seat, forceable=forceable)) for no in self._refusals]
        answer = {"answer": msgspec.to_builtins(self.answer)} if self.answer else {}
        return {"sources": self.sources, "notices": notices, **answer}

    def allows(self, source: str) -> bool:
        results = self.sources.get(source)
        return isinstance(results, dict) and not all(isinstance(preview, int) for preview in results.values())

    def refuse(self, source: str, refusal: Refusal) -> None:
        self.sources[source] = self._index(refusal)

    def add(self, source: str, previews: dict[str, previews.Preview], words: dict[str, str] | None = None) -> None:
        """Add one source's previews. If `words` is given, it labels the legal targets in place of their outcomes."""
        first = next(iter(previews.values()))
        if isinstance(first, Refusal) and stops_every_target(first):
            self.refuse(source, first)
            return
        attacker = source if source[0] == "m" else None
        results: dict[str, int | PreviewLabel] = {}
        for target, preview in previews.items():
            if isinstance(preview, Refusal):
                results[target] = self._index(preview)
            elif source == "all":
                results[target] = self._labels.for_attack_all(preview, target)
            else:
                results[target] = (
                    (words[target], "", "") if words else self._labels.for_target(preview, target, attacker)
                )
        self.sources[source] = results

    def add_unpreviewed(self, source: str, tried: dict[str, moves.Move], words: dict[str, str]) -> None:
        state = self._viewer.table.state
        checked = {target: legality.check(state, self._seat, move) for target, move in tried.items()}
        self.add(source, {target: refusal or previews.Untried() for target, refusal in checked.items()}, words)

    def _index(self, refusal: Refusal) -> int:
        if refusal not in self._refusals:
            self._refusals.append(refusal)
        return self._refusals.index(refusal)


def for_board(viewer: Viewer, seat: Seat) -> TargetPreviews:
    """Preview all that one tap can start: each attacker, all attackers, the Hero Attack, paying and a prompt."""
    state, aims, budget = viewer.table.state, TargetPreviews(viewer, seat), previews.Budget()
    if refusal := legality.check(state, seat, moves.Pay(0)):
        aims.refuse("pay", refusal)
        aims.refuse("hero", refusal)
    else:
        aims.add("hero", previews.attacks(state, seat, "hero", budget))
        for minion in state.sides[seat].minions:
            if minion.attacks_left:
                aims.add(minion.id, previews.attacks(state, seat, minion.id, budget))
        if len(legality.ready_minions(state, seat)) > 1:
            aims.add("all", previews.attacks(state, seat, "all", previews.Budget()))
    if state.prompt and state.prompt.asks == "target":
        aims.add("prompt", previews.at_each(state, seat, moves.Resolve, budget=budget))
    elif answer := prompts.next_aim(viewer):
        aims.answer = answer
        aims.add("prompt", previews.at_each(state, seat, lambda target: replace(answer, target=target), budget=budget))
    elif state.prompt and any(map(state.body, state.prompt.candidates)):
        faces = {piece: str(face) for face, piece in enumerate(state.prompt.candidates, 1)}
        aims.add_unpreviewed("prompt", {body.id: moves.Resolve(body.id) for body in state.bodies()}, faces)
    return aims


def for_move(viewer: Viewer, seat: Seat, move: Aimable) -> TargetPreviews:
    """Preview a card or an effect at each target. For `resolve`, show where the waiting spell can be laid."""
    state, aims = viewer.table.state, TargetPreviews(viewer, seat)
    if isinstance(move, moves.Resolve):
        tried: dict[str, moves.Move] = {minion.id: moves.Resolve(lay_on=minion.id) for minion in state.minions()}
        words = dict.fromkeys(tried, _("on it"))
        owner = state.prompt.seat if state.prompt else seat
        tried[owner], words[owner] = moves.Resolve(lay_on=owner), _("beside")
        aims.add_unpreviewed("card", tried, words)
    else:
        deck = viewer.named_cards(seat)
        aims.add("card", previews.at_each(state, seat, lambda target: replace(move, target=target), deck=deck))
    return aims
