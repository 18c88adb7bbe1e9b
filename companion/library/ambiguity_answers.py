"""Players answer questions about a card's text that can mean two things, and the card keeps their answers."""

from collections.abc import Mapping

from companion.cardtext.ambiguities import with_answer
from companion.engine.cards import Card

_FIELD = "answer-"


def from_form(form: Mapping[str, str]) -> dict[str, str]:
    """Return the choice for each question, from the fields that templates/parts/ambiguities.html sends."""
    return {name.removeprefix(_FIELD): choice for name, choice in form.items() if name.startswith(_FIELD)}


def with_answers(bare: Card, choices: Mapping[str, str]) -> Card:
    """Add the answers to the card. The text reader later drops any answer that the text doesn't ask for."""
    for key, choice in choices.items():
        bare = with_answer(bare, key, choice)
    return bare
