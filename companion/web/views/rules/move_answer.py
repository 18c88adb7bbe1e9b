"""A question about the minions on the table is answered by trying the move, as “May I?” does."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.engine import previews
from companion.engine.cards import Card
from companion.engine.facts import Kind, Outcome
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import HEROES, OTHER, SEATS, Seat, State
from companion.library.examples import name_translations
from companion.rulebook.table_questions import about_moves, mentions
from companion.rulebook.table_questions.about_moves import ANYONE, HERO, AskedMove, TableQuestion
from companion.rulebook.table_questions.names import NameFinder, TableName
from companion.runtime.pacing import paced, pause
from companion.web.common.language import _
from companion.web.views.disputes import may_i
from companion.web.views.viewer import Viewer
from companion.web.words import question_words, refusal_words
from companion.web.words.card_words import ability_rule
from companion.web.words.names import colour

_MOST_READINGS = 16
_MOST_LINES = 4
_ALL = "all"
_PAPERWORK = frozenset({Kind.DISCARDED, Kind.SET_ASIDE, Kind.SPELL_DISCARDED})


class Finding(NamedTuple):
    yes: bool | None
    rule: str
    lines: list[str]


class TableAnswer(NamedTuple):
    """When there is no verdict, `lines` give the outcome of each move that the question may have meant."""

    question: str | None
    verdict: bool | None
    rule: str
    lines: list[str]
    seat: Seat
    what: str  # “May I?” opens on this move when it is given this choice.


def question_in(text: str, viewer: Viewer, spells: dict[str, Card]) -> TableQuestion | None:
    state = viewer.table.state
    names = [TableName(name, seat) for seat in SEATS for name in {viewer.names.seat(seat), colour(seat)}]
    names += [TableName(card.name or "", key, in_part=False) for key, card in spells.items()]
    for minion in state.minions():
        name, card = minion.card.name or "", minion.card
        stats = (f"{minion.attack}/{minion.health}", f"{card.attack}/{card.health}")
        names += [TableName(one, minion.id) for one in {name, name_translations().get(name, ""), *stats}]
    return about_moves.read(text, NameFinder(names), state, viewer.seat or state.active)


def _reasons(preview: previews.Preview | None) -> list[Refusal]:
    return [preview, *preview.also] if isinstance(preview, Refusal) else []


def _dies(outcome: Outcome, piece: str) -> bool | None:
    """Tell whether the piece dies, or return None while a choice or a roll could still change that."""
    if piece in HEROES and outcome.state.sides[HEROES[piece]].health <= 0:
        return True
    died = any(fact.kind == Kind.DIED and fact.piece and fact.piece.id == piece for fact in outcome.facts)
    return True if died else None if outcome.state.prompt else False


class _Trial:
    """A trial tries the readings of one question on one position."""

    def __init__(self, viewer: Viewer, state: State, spells: dict[str, Card], asks_permission: bool) -> None:
        self.viewer, self.state, self.spells, self.asks_permission = viewer, state, spells, asks_permission
        self._tried: dict[tuple[Seat, str | Card, int], dict[str, previews.Preview]] = {}

    def previews(self, seat: Seat, what: str | Card, mode: int = 0) -> dict[str, previews.Preview]:
        if (seat, what, mode) not in self._tried:
            pause()
            self._tried[seat, what, mode] = may_i.try_every_target(self.viewer, self.state, seat, what, mode)
        return self._tried[seat, what, mode]

    def findings(self, one: AskedMove) -> Iterator[Finding]:
        """Yield one finding, or several when the question leaves open a choice that matters."""
        own = [minion.id for minion in self.state.sides[one.seat].minions]
        if one.asks == "has":
            yield self._trait(one)
        elif one.actor in mentions.SPELLS:
            if one.asks == "attack" and one.target:
                yield from (self._move(one, may_i.spell(kind, 1, 0)) for kind in mentions.SPELLS[one.actor])
        elif card := self.spells.get(one.actor):
            if one.asks in ("attack", "kill"):
                yield from (self._move(one, card, mode) for mode in range(len(may_i.modes(card)) or 1))
        elif one.asks in ("must", "ignore"):
            yield self._guard(one, [*own, HERO][0] if one.actor == ANYONE else one.actor)
        elif one.actor == ANYONE:
            yield self._anyone(one, own)
        else:
            yield self._move(one, one.actor)

    def _standing(self, piece: str) -> list[str]:
        return [
            question_words.minion_summary(minion, self.viewer.names) for minion in [self.state.minion(piece)] if minion
        ]

    def _trait(self, one: AskedMove) -> Finding:
        rule = ability_rule(one.about)
        return Finding(mentions.has(self.state.body(one.actor), one.about), rule, self._standing(one.actor))

    def _guard(self, one: AskedMove, attacker: str) -> Finding:
        tried = self.previews(one.seat, attacker)
        stops = [refusal for refusal in _reasons(tried[OTHER[one.seat]]) if refusal.reason is Reason.INTERCEPTED]
        in_reach = one.target in tried and not any(refusal.depends_on_target for refusal in _reasons(tried[one.target]))
        guards = bool(stops) and in_reach
        lines = self._standing(one.target) + [refusal_words.why(refusal, self.viewer.names) for refusal in stops]
        # With several Intercept minions no single one must come first, and a Hero Attack may pass where a minion can't.
        stands_in = one.actor == ANYONE and attacker == HERO and not self.state.options.intercept_stops_hero
        is_unclear = stands_in or one.target not in tried or (guards and one.asks == "must" and stops[0].held > 1)
        return Finding(None if is_unclear else guards == (one.asks == "must"), Rule.INTERCEPT, lines)

    def _anyone(self, one: AskedMove, own: list[str]) -> Finding:
        each = {what: self._move(one, what) for what in [*own, HERO, *[_ALL] * (one.asks == "kill" and len(own) > 1)]}
        able = [what for what, found in each.items() if found.yes]
        # "Can I kill it?" is never answered with No, because combined attacks or a card in the hand might do it.
        if able and (one.asks == "kill" or able != [HERO] or not own):
            return each[able[0]]._replace(lines=[self._by(able[0], each[able[0]])])
        if not able and one.asks == "attack":
            lines = dict.fromkeys(line for what in own or [HERO] for line in each[what].lines)
            return each[[*own, HERO][0]]._replace(lines=list(lines))
        if all(found.yes is False for found in each.values()):
            return Finding(None, Rule.COMBAT, [_("No single attack does it. A mix of attacks and cards might.")])
        return Finding(None, Rule.COMBAT, [self._by(what, found) for what, found in each.items()])

    def _by(self, what: str, found: Finding) -> str:
        name = {HERO: _("Hero Attack"), _ALL: _("All")}.get(what) or self.viewer.names.piece(self.state.piece(what))
        return f"{name}: {' '.join(found.lines)}"

    def _move(self, one: AskedMove, what: str | Card, mode: int = 0) -> Finding:
        tried, names = self.previews(one.seat, what, mode), self.viewer.names
        rule = Rule.SPELLS if isinstance(what, Card) else Rule.HERO_ATTACK if what == HERO else Rule.COMBAT
        legal = [target for target, preview in tried.items() if not isinstance(preview, Refusal)]
        if not one.target and legal and "" not in tried:
            listed = ", ".join(names.piece(self.state.piece(target)) for target in legal)
            return Finding(True, rule, [_("Possible targets: %(names)s.", names=listed)])
        preview = tried.get(one.target) or tried.get("") or (None if one.target else next(iter(tried.values())))
        preview = preview or Refusal(Reason.NOT_AN_ENEMY, rule, self.state.piece(one.target))
        shown = may_i.describe_preview(self.viewer, self.state, one.target, preview)
        if isinstance(preview, Refusal):
            settles = one.asks == "attack" or (one.asks == "kill" and self.asks_permission)
            return Finding(False if settles else None, preview.rule, [shown.refusal])
        described = zip(preview.facts[1:] if isinstance(preview, Outcome) else [], shown.outcome, strict=False)
        lines = [f"{line.sentence}." for fact, line in described if fact.kind not in _PAPERWORK]
        lines += filter(None, [shown.remark])
        if one.asks == "attack":
            return Finding(None if one.target and "" in tried else True, rule, lines)
        if not isinstance(preview, Outcome):
            return Finding(None, rule, lines)
        dies = _dies(preview, one.about or one.target)
        attacker = preview.state.minion(one.actor)
        if one.asks == "kill" and not dies and attacker and attacker.attacks_left:
            return Finding(None, rule, [*lines, _("It has another attack after that.")])
        return Finding(None if dies is None else dies != (one.asks == "survive"), rule, lines)


def _in_turn(state: State, seat: Seat, when: str) -> State:
    if when == "later" and seat == state.active:
        state = previews.on_own_turn(state, OTHER[seat])
    return state if seat == state.active else previews.on_own_turn(state, seat)


def answer(question: TableQuestion, viewer: Viewer, spells: dict[str, Card]) -> TableAnswer | None:
    now, names = viewer.table.state, viewer.names
    if not 0 < len(question.readings) <= _MOST_READINGS:
        return None
    words = {True: _("Yes") + ".", False: _("No") + ".", None: ""}
    today = _Trial(viewer, now, spells, question.asks_permission)
    in_turn = {
        seat: _Trial(viewer, _in_turn(now, seat, question.when), spells, question.asks_permission)
        for seat in {one.seat for one in question.readings}
    }
    found: list[tuple[AskedMove, str, Finding]] = []
    for one in paced(question.readings):
        stays = question.when == "now" or (one.asks == "has" and not question.when)
        trial = today if stays else in_turn[one.seat]
        if any(now.body(piece) and not trial.state.body(piece) for piece in (one.actor, one.target)):
            trial = today
        is_later = trial.state.turn != now.turn
        if question.when == "later" and not is_later:
            return None
        asked = question_words.restated(one, now, names, spells, is_later)
        for finding in trial.findings(one):
            shown = finding
            # Out of turn, the answer to “can it?” is No at present but may be Yes on the player's own turn.
            if is_later and finding.yes and question.asks_permission and not question.when and one.asks != "ignore":
                later = _(
                    "Not now: %(player)s is playing. If the turn passed with the table as it is:",
                    player=names.seat(now.active),
                )
                shown = Finding(None, finding.rule, [f"{later} {words[True]}", *finding.lines])
            found.append((one, asked, shown))
    if not found:
        return None
    first, asked, finding = found[0]
    what = "" if first.actor == ANYONE else first.actor
    if len({one.yes for *_rest, one in found}) == 1:
        verdict = None if question.is_open else finding.yes
        return TableAnswer(asked, verdict, finding.rule, finding.lines, first.seat, what)
    lines = dict.fromkeys(
        " ".join(filter(None, [question_words.label(one, now, names, spells), words[each.yes], *each.lines]))
        for one, _asked, each in found
    )
    return TableAnswer(
        None, None, finding.rule, [_("That fits more than one move."), *list(lines)[:_MOST_LINES]], first.seat, what
    )
