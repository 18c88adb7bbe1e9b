"""This module plays the script through the engine, to find the table and the learner's hand at each step."""

from functools import cache
from typing import NamedTuple

from companion.engine import game, moves
from companion.engine.facts import Fact
from companion.engine.state import HEROES, Options, Seat, State
from companion.library import examples
from companion.library.files.reading import FileCard
from companion.tables import commands
from companion.tutorial.script import Act, ScriptStep, script

# A page sends this command to finish a step that has no move.
NEXT = commands.Dismiss()


class Position(NamedTuple):
    state: State
    hand: tuple[FileCard, ...]
    facts: tuple[Fact, ...] = ()  # These are the facts of the last move.
    undone: bool = False  # The last move has just been undone.
    step: ScriptStep | None = None  # There is no step once the game is won.
    wanted: commands.Command | None = None  # This command leads to the next position.
    refused: moves.Move | None = None


@cache
def cards(language: str) -> dict[str, FileCard]:
    """Return the example cards by their English names. This relies on each language's file having the same order."""
    if language == "en":
        return {str(one.card.name): one for deck in examples.NAMES for one in examples.cards_of(deck, language)}
    return dict(
        zip(cards("en"), (one for deck in examples.NAMES for one in examples.cards_of(deck, language)), strict=True)
    )


def _move(act: Act, state: State, language: str) -> moves.Move:
    def piece(name: str) -> str:
        if name in HEROES:
            return name
        (found,) = (minion.id for minion in state.minions() if minion.card.key == cards(language)[name].card.key)
        return found

    if act.play:
        return moves.Play(cards(language)[act.play].card, piece(act.at) if act.at else None)
    if act.attack == "hero":
        return moves.HeroAttack(piece(act.at))
    if act.attack == "all":
        return moves.AttackAll(piece(act.at))
    return moves.Attack(piece(act.attack), piece(act.at)) if act.attack else moves.EndTurn()


def _after(now: Position, seat: Seat, move: moves.Move) -> Position:
    outcome = game.apply(now.state, seat, move)
    played = move.card if isinstance(move, moves.Play) else None
    return Position(outcome.state, tuple(one for one in now.hand if one.card != played), tuple(outcome.facts))


@cache
def positions(language: str) -> tuple[Position, ...]:
    """Return the position at each step, followed by the won game."""
    known = cards(language)
    state = game.new_game("a", Options())
    state.sides["b"].health = script().blue_health
    now = before = _after(Position(state, tuple(known[name] for name in script().hand)), "a", moves.Start())
    found = []
    for step in script().steps:
        for act in step.blue:
            now = _after(now, "b", _move(act, now.state, language))
        if step.draws:
            now = now._replace(hand=tuple(sorted((*now.hand, known[step.draws]), key=lambda one: one.card.cost or 0)))
        shown = now._replace(step=step, refused=_move(step.refused, now.state, language) if step.refused else None)
        if step.do is None:
            found.append(shown._replace(wanted=NEXT))
        elif step.do.key == "undo":
            found.append(shown._replace(wanted=commands.Undo()))
            now = before._replace(facts=now.facts, undone=True)
        else:
            move = _move(step.do, now.state, language)
            found.append(shown._replace(wanted=move))
            before, now = now, _after(now, "a", move)
    return (*found, now)
