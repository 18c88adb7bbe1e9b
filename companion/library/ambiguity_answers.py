"""The players' answers to what a card's text leaves open."""

from collections.abc import Mapping

from companion.cardtext.ambiguities import with_answer
from companion.engine.cards import Card

_FIELD = "answer-"


def from_form(form: Mapping[str, str]) -> dict[str, str]:
    """Each question's choice, from the keys of templates/parts/ambiguities.html."""
    return {name.removeprefix(_FIELD): choice for name, choice in form.items() if name.startswith(_FIELD)}


def with_answers(bare: Card, choices: Mapping[str, str]) -> Card:
    """The reader keeps only those that its text asks for."""
    for key, choice in choices.items():
        bare = with_answer(bare, key, choice)
    return bare
