"""A prompt is a card's effect that waits for a player's answer. This view words it and builds its buttons."""

from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from companion.cardtext import excerpts
from companion.cardtext.describing import capitalised
from companion.cardtext.pad import key_effects, suggested_keys
from companion.cardtext.pad.keys import BLANK
from companion.cardtext.reading import sentences_of
from companion.engine import moves, targeting
from companion.engine.cards import (
    Card,
    Choose,
    Damage,
    Directed,
    Effect,
    Effects,
    Pick,
    Whose,
    aimed,
    every_effect,
    pick_of,
)
from companion.engine.state import Job, Minion, State
from companion.library import card_editing
from companion.web.common import bodies, render_cache
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views.pad import move_buttons
from companion.web.views.pad.move_buttons import ButtonMove
from companion.web.views.viewer import Viewer
from companion.web.words import card_words
from companion.web.words.names import Names

_MOST_SECOND_AIMS = 4


class PromptButton(NamedTuple):
    label: str
    button_move: Markup


class Prompt(NamedTuple):
    """A prompt's contents are hashable, so that its HTML can be cached."""

    seat: str
    source: str
    moment: str
    asks: str | None
    words: str
    keys: tuple[PromptButton, ...]
    chooser: str  # This names the player who must answer, and is empty when that is the viewer.
    skip: Markup  # This move skips the current question, but not the effects after it.


def _at_random(effect: Effect) -> tuple[ButtonMove, ...]:
    if not isinstance(effect, Directed) or (pick := pick_of(effect.to)).how != "chosen":
        return ()
    crowds: list[tuple[str, Whose, bool]] = [
        (_("An enemy"), "enemy", True),
        (_("An enemy minion"), "enemy", False),
        (_("Your minion"), "own", False),
        (_("Any minion"), "any", False),
        (_("Anyone"), "any", True),
    ]
    return tuple(
        ButtonMove(
            moves.ByHand(replace(effect, to=Pick(side, "character" if heroes else "minion", "random")), None, True),
            label,
        )
        for label, side, heroes in crowds
        if not heroes or (effect.on_heroes and pick.kind == "character")
    )


def _suggestion(prompt: Job, effect: Effect) -> ButtonMove:
    power = sum(part.amount for part in prompt.spell_power)
    shown, sum_of = effect, ""
    if isinstance(effect, Damage) and isinstance(effect.amount, int) and power:
        shown, sum_of = replace(effect, amount=effect.amount + power), f" ({effect.amount} + {power})"
    label = capitalised(card_words.gist(Card(kind="spell", cost=0, effects=(shown,))).rstrip(".")) + sum_of
    return replace(move_buttons.by_hand(effect, for_card=True), label=label, random=_at_random(effect))


def choices(state: State, prompt: Job, names: Names) -> list[str]:
    if prompt.asks == "choice" and isinstance(choose := prompt.effects[0], Choose):
        return [move_buttons.effects_label(mode) for mode in choose.modes]
    return [
        f"{face}: {names.piece(body.piece)}" if (body := state.recall(candidate)) else candidate.removeprefix("#")
        for face, candidate in enumerate(prompt.candidates, 1)
    ]


def _card(state: State, prompt: Job) -> Card | None:
    if not prompt.is_spell:
        source = state.recall(prompt.source.id) if prompt.source else None
        return source.card if isinstance(source, Minion) else None
    bearer = state.minion(prompt.target) if prompt.lays_influence else None
    return bearer.influence[-1].card if bearer and bearer.influence else prompt.spell


def _printed(viewer: Viewer, prompt: Job) -> str:
    """Return the waiting ability as printed on its card, or nothing if another card granted it."""
    card = _card(viewer.table.state, prompt)
    if card is None or not prompt.effects or prompt.effects[0] not in every_effect(card.all_effects()):
        return ""
    text = card_editing.printed_text(site().registry.db.within(viewer.table.record.group), card)
    return text and excerpts.ability(text, prompt.moment)


def _printed_modes(printed: str, prompt: Job) -> tuple[str, ...]:
    choose = targeting.first_choice(prompt.effects)
    return excerpts.modes(printed, len(choose.modes)) if choose and printed else ()


def _second_aims(viewer: Viewer, text: str) -> Effects:
    """Return the text's effects if they wait only because each one needs its own target."""
    db = site().registry.db.within(viewer.table.record.group)
    sentences = sentences_of(text)
    if len(sentences) > _MOST_SECOND_AIMS:
        return ()
    read = [card_editing.read_text(db, BLANK["spell"], words).effects for words in sentences]
    are_aimed = all(len(one) == 1 and key_effects.is_keyed(one[0]) and aimed(one) for one in read)
    return tuple(one[0] for one in read) if are_aimed else ()


def next_aim(viewer: Viewer) -> moves.ByHand | None:
    """Return the move that a tap on a target makes, for the first waiting effect that has a legal target."""
    state = viewer.table.state
    prompt = state.prompt
    if not (prompt and prompt.source and prompt.instruction and (effects := _second_aims(viewer, prompt.instruction))):
        return None
    end = 0
    for effect, words in zip(effects, sentences_of(prompt.instruction), strict=True):
        if (start := prompt.instruction.find(words, end)) < 0:
            break
        end = start + len(words)
        move = moves.ByHand(effect, for_card=True, covers=prompt.instruction[:end])
        if targeting.legal_targets(state, targeting.by_hand_job(state, prompt.seat, move)):
            return move
    return None


def _answers(viewer: Viewer, prompt: Job, printed: str) -> list[ButtonMove]:
    if prompt.asks in ("choice", "roll"):
        modes = _printed_modes(printed, prompt) if prompt.asks == "choice" else ()
        labels = modes or choices(viewer.table.state, prompt, viewer.names)
        return [ButtonMove(moves.Resolve(choice=index), label) for index, label in enumerate(labels)]
    if prompt.asks != "instruction" or prompt.seat not in viewer.seats:
        return []
    text = prompt.instruction or ""
    second_aims = _second_aims(viewer, text)
    found = [_suggestion(prompt, effect) for effect in second_aims or suggested_keys.offers(text)]
    if prompt.spell and not second_aims:
        found.insert(
            0 if suggested_keys.is_lasting(text) else len(found),
            ButtonMove(moves.Resolve(), _("Lay it on the table"), aimed=True),
        )
    return found


def _still_to_do(prompt: Job, printed: str) -> str:
    """Describe what is left to do. Once a mode is chosen, the other modes are left out."""
    choose = targeting.first_choice(prompt.effects)
    if choose and prompt.choice is not None:
        mode, modes = min(prompt.choice, len(choose.modes) - 1), _printed_modes(printed, prompt)
        return f"{modes[mode]}." if modes else move_buttons.effects_label(choose.modes[mode])
    if printed and (choose or not excerpts.has_modes(printed)):
        return printed
    return move_buttons.effects_label(prompt.effects[:1] if prompt.asks == "roll" else prompt.effects)


def _words(prompt: Job, printed: str) -> str:
    if prompt.asks == "choice":
        return _("Choose one")
    words = prompt.instruction or _still_to_do(prompt, printed)
    if prompt.asks == "roll":
        return _("%(effect)s. Roll for one in %(count)s.", effect=words.rstrip("."), count=len(prompt.candidates))
    return words


def controls(viewer: Viewer, prompt: Job) -> dict[str, Markup]:
    printed = "" if prompt.asks == "instruction" else _printed(viewer, prompt)
    aim = next_aim(viewer)
    answers = [] if aim else _answers(viewer, prompt, printed)
    shown = Prompt(
        prompt.seat,
        viewer.names.piece(prompt.source),
        prompt.moment,
        "target" if aim else prompt.asks,
        sentences_of(aim.covers)[-1] if aim else _words(prompt, printed),
        tuple(PromptButton(button_move.label, bodies.json_attribute(button_move)) for button_move in answers),
        "" if prompt.seat in viewer.seats else viewer.names.seat(prompt.seat),
        bodies.json_attribute(moves.Resolve(covers=aim.covers if aim else "")),
    )
    return {part: render_cache.macro("board/prompt.html", part, shown) for part in ("pay", "end")}


def credited_prompt(viewer: Viewer) -> Job | None:
    """Return the prompt whose card is credited with the viewer's effects by hand.

    That is the viewer's own card, while it waits for its text to be carried out.
    """
    prompt = viewer.table.state.prompt
    return prompt if prompt and prompt.asks == "instruction" and prompt.source and prompt.seat in viewer.seats else None
