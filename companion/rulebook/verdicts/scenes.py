"""A scene is a small position and a few moves, which the engine plays to answer a question.

A script has the form `SETTING | ACTION ? CHECK`. Steps are separated by `;`, and checks by `&`:

    mine 2/3 frenzy; theirs x2 | attack m1 b; cast bolt @m2; attack m1 b

Minions are numbered m1, m2 and so on as they arrive, and `a` and `b` are the heroes. It is seat a's turn, with 7
crystals. With no check, the scene holds if its last move is allowed. With the check `refused`, it holds if that move is
refused. The spells and abilities that a script may name are in `text/scene-cards.toml`.
"""

import operator
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec

from companion.engine import game, moves, stats
from companion.engine.cards import KEYWORDS, Value
from companion.engine.facts import Fact, Kind
from companion.engine.refusals import Refusal
from companion.engine.state import HEROES, MAX_CRYSTALS, Options, Seat, State
from companion.rulebook.entries import TEXT

Fields = dict[str, Any]
MinionNames = Mapping[Seat, Sequence[str]]
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_USUAL_STATS = "2/4"


class _SceneCards(Value, frozen=True):
    traits: dict[str, Fields]
    spells: dict[str, list[Fields]]


class Scene(NamedTuple):
    before: State
    after: State
    moves: list[list[Fact]]
    refusal: Refusal | None
    holds: bool


@cache
def _scene_cards() -> _SceneCards:
    return msgspec.toml.decode((TEXT / "scene-cards.toml").read_bytes(), type=_SceneCards)


def _keyword(word: str) -> str:
    return word.replace("cannotattack", "cannot_attack")


def _minion(words: list[str], name: str | None) -> Fields:
    attack, health = next((word for word in words if "/" in word), _USUAL_STATS).split("/")
    card: Fields = {"kind": "minion", "name": name, "cost": 0, "attack": int(attack), "health": int(health)}
    for word in words:
        card |= _scene_cards().traits.get(word, {})
    return card | {"keywords": [word for word in map(_keyword, words) if word in KEYWORDS]}


class _SceneRunner:
    def __init__(self, options: Options, minion_names: MinionNames, *, started: bool) -> None:
        self.state = game.new_game("a", options)
        self.moves: list[list[Fact]] = []
        self._minion_names = {seat: iter(names) for seat, names in minion_names.items()}
        if started:
            self._make("a", {"type": "start"})
            self.step(f"set a crystals={MAX_CRYSTALS} ready={MAX_CRYSTALS}")

    def _make(self, seat: Seat, move: Fields) -> None:
        outcome = game.apply(self.state, seat, msgspec.convert(move, moves.Move))
        self.state = outcome.state
        self.moves.append(outcome.facts)

    def _new_minion(self, seat: Seat, words: list[str]) -> Fields:
        return _minion(words, next(self._minion_names.get(seat, iter(())), None))

    def _put(self, seat: Seat, words: list[str]) -> None:
        """Put a minion on the table as if it had been played on an earlier turn."""
        active, hand = self.state.active, self.state.sides[seat].hand
        self.state.active = seat
        self._make(seat, {"type": "play", "card": self._new_minion(seat, words)})
        self.state.active, self.state.sides[seat].hand = active, hand
        self.state.sides[seat].minions[-1].just_arrived = False
        self.state.sides[seat].minions[-1].silenced = "silenced" in words
        stats.refresh(self.state)

    def step(self, text: str) -> None:
        verb, *words = text.split()
        seat = self.state.active
        if verb in HEROES:
            seat, (verb, *words) = HEROES[verb], words
        target = next((word[1:] for word in words if word[0] == "@"), None)
        numbers = {name: int(number) for name, _, number in (word.partition("=") for word in words) if number}
        if verb in ("mine", "theirs"):
            for _ in range(next((int(word[1:]) for word in words if word[0] == "x"), 1)):
                self._put("a" if verb == "mine" else "b", words)
        else:
            self._make(seat, self._move(seat, verb, words, target, numbers))

    def _move(self, seat: Seat, verb: str, words: list[str], target: str | None, numbers: dict[str, int]) -> Fields:
        match verb:
            case "play":
                printed = {"cost": None} if "nocost" in words else numbers
                return {"type": "play", "card": self._new_minion(seat, words) | printed, "target": target}
            case "cast":
                spell = {"kind": "spell", "cost": 0, "effects": _scene_cards().spells[words[0]], **numbers}
                return {"type": "play", "card": spell, "target": target}
            case "do":
                return {"type": "effect", "effect": _scene_cards().spells[words[0]][0], "target": target}
            case "summon":
                return {"type": "effect", "effect": {"do": "summon", "card": self._new_minion(seat, words), **numbers}}
            case "attack":
                return {"type": "attack", "attacker": words[0], "target": words[1]}
            case "set":
                return {"type": "correct", "target": words[0], "set": numbers}
            case _:
                return {"type": verb, **numbers, **({"target": target} if target else {})}

    def shows(self, check: str) -> bool:
        match check.split():
            case ["refused"]:
                return False
            case ["not", *rest]:
                return not self.shows(" ".join(rest))
            case ["winner", winner]:
                return self.state.winner == winner
            case [piece, "gone"]:
                return self.state.minion(piece) is None
            case [piece, "hurt"]:
                damage_facts = (
                    fact for facts in self.moves for fact in facts if fact.kind == Kind.DAMAGED and fact.amount
                )
                return any(fact.piece and fact.piece.id == piece for fact in damage_facts)
            case [piece, "has", keyword]:
                return bool((minion := self.state.minion(piece)) and _keyword(keyword) in minion.keywords)
            case [piece, field, sign, number]:
                value = getattr(self.state.sides[HEROES[piece]] if piece in HEROES else self.state.minion(piece), field)
                return bool(_COMPARISONS[sign](value if isinstance(value, int) else len(value), int(number)))
        raise ValueError(f"no such check: {check}")


def _steps(text: str) -> list[str]:
    return [step for step in text.split(";") if step.strip()]


def play(script: str, options: Options, minion_names: MinionNames | None = None) -> Scene | None:
    """Play the script. Return None if these options refuse a step before the last, so that the position can't arise."""
    situation, _, checks = script.partition("?")
    setting, _, action = situation.rpartition("|")
    runner = _SceneRunner(options, minion_names or {}, started="mulligan" not in action or "start" in setting)
    *leading, last = _steps(action)
    try:
        for step in _steps(setting.replace("start", "")):
            runner.step(step)
        before, runner.moves = runner.state, []
        for step in leading:
            runner.step(step)
    except Refusal:
        return None
    try:
        runner.step(last)
    except Refusal as refusal:
        return Scene(
            before, runner.state, runner.moves, refusal.with_traceback(None), holds=checks.strip() == "refused"
        )
    holds = all(runner.shows(check) for check in checks.split("&") if check)
    return Scene(before, runner.state, runner.moves, None, holds)
