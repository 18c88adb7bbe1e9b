"""An amendment changes a move already in the log. This view lists what can be changed and previews the result."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from werkzeug.datastructures import MultiDict

from companion.engine import cards, moves, targeting
from companion.engine.state import OTHER, Body, State
from companion.problems import Malformed
from companion.storage import stored_games
from companion.storage.records import Amend, Entry, Rewind
from companion.tables.disputes import amending
from companion.tables.history import game_log, replaying
from companion.tables.history.replaying import Replay, ReplayFailed
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views.board import prompts
from companion.web.views.disputes import differences, log_rows
from companion.web.views.pad import move_buttons
from companion.web.views.viewer import Viewer
from companion.web.words import card_words, dispute_words, fact_words, option_words
from companion.web.words.names import Names

_MOST_NUMBERS = 16
_MOST_OVERRIDING = 4
_MOST_NAMED = 4

Path = tuple[str | int, ...]


class EditableNumber(NamedTuple):
    path: Path
    label: str
    within: str  # This describes the effect that the number belongs to.
    value: int

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))


def _label(field: str) -> str | None:
    return {
        "cost": _("Cost"),
        "attack": _("Attack"),
        "health": _("Health"),
        "spell_power": card_words.ability("spell_power"),
        "overload": card_words.ability("overload"),
        **dict.fromkeys(("amount", "count", "times", "value"), _("Value")),
    }.get(field)


def _numbers(value: Any, path: Path, within: str) -> Iterator[EditableNumber]:
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _numbers(item, (*path, index), within)
    elif isinstance(value, cards.Value):
        if isinstance(value, cards.Effect):
            within = card_words.effect(value)
        elif isinstance(value, cards.Aura):
            within = card_words.ability("auras")
        elif isinstance(value, cards.Fuse):
            within = card_words.ability("fuse")
        for field in value.__struct_fields__:
            item = getattr(value, field)
            if type(item) is not int:
                yield from _numbers(item, (*path, field), within)
            elif isinstance(value, moves.Corrections):
                yield EditableNumber((*path, field), option_words.field(field), "", item)
            elif isinstance(value, moves.Play) and field == "cost":
                yield EditableNumber((*path, field), _("Crystals paid"), "", item)
            elif (label := _label(field)) and (item or field not in ("spell_power", "overload")):
                yield EditableNumber((*path, field), label, within, item)


def numbers(move: moves.Move) -> list[EditableNumber]:
    return [] if isinstance(move, moves.BringBack) else list(_numbers(move, (), ""))[:_MOST_NUMBERS]


def _changed(move: moves.Move, changes: dict[Path, object]) -> moves.Move | None:
    """Return the move with these fields changed, or None if the result is not a valid move."""
    fields = msgspec.json.decode(msgspec.json.encode(move))
    for (*parents, field), value in changes.items():
        parent = fields
        for step in parents:
            parent = parent[step]
        parent[field] = value
    try:
        changed: moves.Move = msgspec.convert(fields, moves.Move)
    except msgspec.ValidationError:
        return None
    return changed


def _lowest(move: moves.Move, number: EditableNumber) -> int:
    return next((low for low in (-99, 0, 1) if _changed(move, {number.path: low})), number.value)


def _pieces(move: moves.Move, entry: Entry, state: State) -> dict[str, list[Body]]:
    """For each field of the move that names a piece, list the pieces that it could name."""
    bodies = state.bodies()
    if isinstance(move, moves.Attack | moves.AttackAll | moves.HeroAttack):
        found = {"target": [body for body in bodies if body.side == OTHER[entry.seat]]}
        return {"attacker": [*state.sides[entry.seat].minions], **found} if isinstance(move, moves.Attack) else found
    if isinstance(move, moves.Play):
        choose = targeting.first_choice(effects := move.card.entry + move.card.effects)
        aims = any(map(cards.aimed, (effects, *(choose.modes if choose else ()))))
    else:
        aims = isinstance(move, moves.Resolve) and bool(state.prompt and state.prompt.needs_target)
    if isinstance(move, moves.BringBack) or not (aims or getattr(move, "target", None)):
        return {}
    return {"target": [body for body in bodies if _changed(move, {("target",): body.id})]}


def _choices(move: moves.Move, state: State, names: Names) -> list[str]:
    """Return the labels of a "Choose one" card's modes, or of the faces of the players' own die."""
    if isinstance(move, moves.Play) and move.choice is not None:
        choose = targeting.first_choice(move.card.entry + move.card.effects)
        return [move_buttons.effects_label(mode) for mode in choose.modes] if choose else []
    if isinstance(move, moves.Resolve) and move.choice is not None and state.prompt:
        return prompts.choices(state, state.prompt, names)
    return []


def editor(viewer: Viewer, entry: Entry) -> dict[str, Any]:
    move = replaying.move_of(entry)
    if move is None:
        return {"move": None}
    before = game_log.position_before(site().db, viewer.table, entry)
    return {
        "move": move,
        "choices": _choices(move, before, viewer.names),
        "pieces": _pieces(move, entry, before),
        "numbers": [(number, _lowest(move, number)) for number in numbers(move)],
        "minion": move.card if isinstance(move, moves.Play) and move.card.kind == "minion" else None,
    }


def terms_from_form(entry: Entry, form: MultiDict[str, str]) -> Amend | Rewind | None:
    """Return the amendment that the editor's form describes, or None if the form changes nothing."""
    drop, rewind_to = (
        tuple(sorted(set(form.getlist("drop", type=int)))),
        min(form.getlist("rewind_to", type=int), default=None),
    )
    if not entry.is_move:
        return Rewind(entry.seq, drop, rewind_to)
    move, instead = replaying.move_of(entry), None
    if "strike" not in form:
        if move is None:
            return None
        changes: dict[Path, object] = {(field,): form[field] for field in ("attacker", "target") if field in form}
        changes.update((number.path, form.get(number.name, number.value, type=int)) for number in numbers(move))
        if "choice" in form:
            changes["choice",] = form.get("choice", type=int)
        if isinstance(move, moves.Play) and "has_keywords" in form:
            ticked = dict.fromkeys(form.getlist("keyword"))
            changes["card", "keywords"] = list({kept: None for kept in move.card.keywords if kept in ticked} | ticked)
        instead = _changed(move, changes)
        if instead is None:
            raise Malformed("No card or move can have those numbers.")
        if instead == move:
            return None
    return Amend(entry.seq, instead, drop, rewind_to)


def why_not(failure: ReplayFailed, names: Names) -> str:
    return dispute_words.unworkable(failure, fact_words.headline(failure.entry.facts, names), names)


def _first_headlines(viewer: Viewer, seqs: list[int]) -> str:
    named = game_log.entries(site().db, viewer.table, seqs[:_MOST_NAMED])
    lines = [f"{entry.seq}. {fact_words.headline(entry.facts, viewer.names)}" for entry in named]
    return " · ".join(lines + [f"+{len(seqs) - len(lines)}"] * (len(seqs) > len(lines)))


def _left_out_unasked(asked: Amend | Rewind, replay: Replay) -> list[int]:
    """Return the moves that taking an entry back would drop although its terms don't name them."""
    unnamed = (seq for seq in replay.left_out if seq not in asked.drop and seq < (asked.rewind_to or seq + 1))
    return list(unnamed) if isinstance(asked, Rewind) else []


def _paper_changes(viewer: Viewer, seq: int) -> list[differences.DifferenceLine]:
    before, after = stored_games.entries(site().db, viewer.table.id, (seq - 1, seq))
    return differences.between(before.state, after.state, viewer.names).paper


def with_paper_to_change(viewer: Viewer) -> int | None:
    """Return the seq of an amendment that no move has followed yet, if it asks the players to move any card."""
    table = viewer.table
    seq = max(table.last.revisions, default=0)
    return seq if viewer.seat and seq > table.head.seq and _paper_changes(viewer, seq) else None


def outcome(viewer: Viewer, asked: Amend | Rewind) -> dict[str, Any]:
    db, table, names = site().db, viewer.table, viewer.names
    shown: dict[str, Any] = {"terms": asked, "takes_back": isinstance(asked, Rewind)}
    try:
        with amending.prepared(db, table, asked, store=False) as replay:
            shown |= {
                "replay": replay,
                "instead": log_rows.one_line(replay.amended_facts, names) if replay.reread else "",
                "restored": _first_headlines(viewer, replay.restored),
                "left_out": _first_headlines(viewer, _left_out_unasked(asked, replay)),
                "overriding": {
                    entry.seq: fact_words.headline(entry.facts, names) for entry in replay.overriding[:_MOST_OVERRIDING]
                },
                "changes": differences.between(replay.last.state, replay.state, names),
            }
    except ReplayFailed as failure:
        shown |= {"failure": failure, "why_not": why_not(failure, names)}
    left_out = game_log.entries(db, table, [*asked.drop, *filter(None, [asked.rewind_to])])
    return shown | {"headlines": {entry.seq: fact_words.headline(entry.facts, names) for entry in left_out}}
