"""When a card's text can mean two things, its first play asks which. Each answer's button plays that reading."""

from msgspec.structs import replace

from companion.cardtext.ambiguities import with_answer
from companion.cardtext.edition import EDITION
from companion.engine.cards import Card, Manual, every_effect
from companion.engine.moves import Play
from companion.engine.state import Seat, State
from companion.library import card_editing, keyed_abilities
from companion.web.common import language
from companion.web.common.site import site
from companion.web.views.pad import move_buttons
from companion.web.views.pad.move_buttons import ButtonMove, CardButton

# Every set of answers is worked out beforehand, so any further questions wait for the next play.
_ASKED_AT_ONE_PLAY = 2


def to_play(state: State, seat: Seat, card: Card, text: str, most: int = _ASKED_AT_ONE_PLAY) -> ButtonMove:
    """This function lets other requests run, so it must not be called inside a transaction."""
    button_move = move_buttons.to_play(state, seat, card, text)
    left = card.note or any(isinstance(effect, Manual) for effect in every_effect(card.all_effects()))
    if not (most and text and left and isinstance(button_move.move, Play)):
        return button_move
    db, spoken = site().db, language.current()
    question = next(iter(card_editing.text_reading(db, keyed_abilities.bare_of(card), text, card).open_questions), None)
    if question is None:
        return button_move

    def answer(choice: str, label: str) -> ButtonMove:
        read = keyed_abilities.reread_keeping_keyed(
            with_answer(card, question.key, choice), text, card_editing.reader_for(db, card), EDITION
        )
        return replace(to_play(state, seat, read, text, most - 1), answer=label)

    modes = tuple(answer(*one) for one in question.labels(spoken).items())
    return replace(button_move, modes=modes, asks=question.asked(spoken))


def card_button(state: State, seat: Seat, card: Card, text: str) -> CardButton:
    return CardButton(card, to_play(state, seat, card, text), text)
