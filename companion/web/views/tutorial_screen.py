"""The tutorial's screen is the real board, with the learner's hand and cues that say what to touch."""

import re
from typing import NamedTuple

from flask import current_app
from markupsafe import Markup, escape

from companion.engine import legality, moves
from companion.tables import commands
from companion.tutorial.positions import NEXT, Position, positions
from companion.tutorial.progress import LearnerProgress, table_at
from companion.web.common import language
from companion.web.common.language import _
from companion.web.common.render_cache import board_part
from companion.web.views.board.layout import board
from companion.web.views.viewer import Viewer
from companion.web.words import strip_words

PATH = "/learn/table"
_CLOSE = "#sheet [data-close]"


class Learner(Viewer):
    @property
    def path(self) -> str:
        return PATH


class Cue(NamedTuple):
    """The page follows the last cue whose `when` finds an element. Both it and `mark` are CSS selectors."""

    mark: str
    when: str = "#screen"
    say: str = ""  # This replaces the step's own sentence.
    ends_step: bool = False


def position_of(progress: LearnerProgress) -> Position:
    return positions(language.current())[progress.step]


def viewer_of(progress: LearnerProgress) -> Viewer:
    return Learner.for_device(table_at(position_of(progress), progress.device_id, progress.seq), progress.device_id)


def _as_html(words: dict[str, str]) -> str:
    return re.sub(r"\*(.+?)\*", r"<b>\1</b>", str(escape(words[language.current()])))


def _aimed(source: str, target: str) -> list[Cue]:
    return [Cue(source), Cue(f"#{target}", f"{source}.picked")]


def _touches(move: commands.Command | None, position: Position) -> list[Cue]:
    match move:
        case moves.Play(card=card, target=target):
            place = [one.card for one in position.hand if one.card.cost == card.cost].index(card) + 1
            return [
                Cue(f"#crystal-{card.cost}"),
                Cue(f'#pad [data-cost="{card.cost}"]', "#pad:not([hidden])"),
                Cue(
                    f"#suggestions-{card.cost} > :nth-child({place})",
                    f"#pad:not([hidden]) #suggestions-{card.cost}:not([hidden])",
                ),
                *([Cue(f"#{target}", '#app.aiming[data-aiming="card"]')] if target else []),
            ]
        case moves.Attack():
            return _aimed(f"#{move.attacker}", move.target)
        case moves.HeroAttack():
            return _aimed("#hero-attack", move.target)
        case moves.AttackAll():
            return _aimed("#attack-all", move.target)
        case moves.EndTurn():
            return [Cue("#end-turn")]
        case commands.Undo():
            return [Cue("#undo")]
        case _:
            return [Cue("#next")]


def _cues(position: Position) -> list[Cue]:
    step = position.step
    if step is None:
        return []
    if step.question:
        return [Cue("#rules"), Cue("#offered", "#sheet:not([hidden]) #offered", _as_html(step.then), ends_step=True)]
    if position.refused:
        refusal = legality.check(position.state, "a", position.refused)
        assert refusal
        rule = f'#notice:not([hidden]) a[href="/rules/{refusal.rule}"]'
        return [*_touches(position.refused, position), Cue(rule, rule, _as_html(step.then), ends_step=True)]
    reading = (
        [Cue(_CLOSE, "#sheet:not([hidden]) :is(#asking, [data-live])", _as_html(step.reading))] if step.reading else []
    )
    return _touches(position.wanted, position) + reading


def render(progress: LearnerProgress) -> bytes:
    """Render the screen on one line, because it is sent as one data line of a server-sent event."""
    position, viewer = position_of(progress), viewer_of(progress)
    state, step, names = position.state, position.step, viewer.names
    my_turn = step is not None and state.active == "a"
    data = {
        "kind": "board" if step else "result",
        "stamp": progress.table.stamp,
        "seq": progress.seq,
        "seat": "a",
        "turn": state.turn,
        "step": progress.step,
        "say": _as_html(step.say) if step else "",
        "cues": current_app.json.dumps([cue._asdict() for cue in _cues(position)]),
        "question": step.question.get(language.current()) if step else None,
        "to-move": _("Your turn") if my_turn else None,
        "blow": None if position.undone else "",
    }
    html = current_app.jinja_env.get_template("tutorial/board.html" if step else "tutorial/won.html").render(
        board(viewer) if step else {},
        classes=f"{data['kind']} seat-a{' my-turn' * my_turn}",
        data=Markup(" ").join(Markup('data-{}="{}"').format(*one) for one in data.items() if one[1] is not None),
        v=viewer,
        seat="a",
        state=state,
        undo=board_part("undo", True, None),
        hand=position.hand,
        headline=strip_words.undone(position.facts, names)
        if position.undone
        else strip_words.headline(position.facts, names, "a"),
        only_reads=step and position.wanted == NEXT and not (step.question or step.refused),
    )
    return html.encode().replace(b"\n", b" ").replace(b"\r", b" ")
