"""“Show me” draws the small example position that was played out to reach a verdict."""

from typing import NamedTuple

from companion.engine.state import SEATS, Options, Seat, State
from companion.rulebook.verdicts import restating, scenes
from companion.storage.records import Player, TableRecord
from companion.web.common import language
from companion.web.views.disputes import log_rows
from companion.web.words import fact_words, refusal_words
from companion.web.words.names import Names


class ExamplePosition(NamedTuple):
    """The templates take this in place of a Viewer when they draw a board that can't be tapped."""

    names: Names
    before: State
    after: State
    steps: list[str]
    details: list[log_rows.Detail]  # The details are those of the last step.
    refusal: str
    near: Seat = "a"


def from_script(script: str, options: Options) -> ExamplePosition | None:
    scene = scenes.play(script, options, restating.phrases(language.current()).cast)
    if scene is None:
        return None
    names = Names(TableRecord("", "", 0, {seat: Player() for seat in SEATS}))
    steps = [fact_words.headline(move, names) for move in scene.moves if move]
    if scene.refusal:
        return ExamplePosition(names, scene.before, scene.after, steps, [], refusal_words.why(scene.refusal, names))
    return ExamplePosition(
        names, scene.before, scene.after, steps, [log_rows.detail(fact, names) for fact in scene.moves[-1][1:]], ""
    )
