"""“Show me”: the small position behind a verdict, as the pages draw it."""

from typing import NamedTuple

from companion.engine.state import SEATS, Options, Seat, State
from companion.rulebook.verdicts import scenes, wording
from companion.storage.records import Player, TableRecord
from companion.web.plumbing import language
from companion.web.views import log
from companion.web.words import facts, refusals
from companion.web.words.names import Names


class Showing(NamedTuple):
    """It stands in for a viewer where a still board is drawn."""

    names: Names
    before: State
    after: State
    steps: list[str]
    details: list[log.Detail]  # of the last step
    refusal: str
    near: Seat = "a"


def of(script: str, options: Options) -> Showing | None:
    scene = scenes.perform(script, options, wording.phrases(language.current()).cast)
    if scene is None:
        return None
    names = Names(TableRecord("", "", 0, {seat: Player() for seat in SEATS}))
    steps = [facts.headline(move, names) for move in scene.moves if move]
    if scene.refusal:
        return Showing(names, scene.before, scene.after, steps, [], refusals.why(scene.refusal, names))
    return Showing(
        names, scene.before, scene.after, steps, [log.detail(fact, names) for fact in scene.moves[-1][1:]], ""
    )
