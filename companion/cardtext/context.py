"""What a sentence may lean on: its card, and what the same ability has said so far."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from companion.cardtext.parsing import Draft
from companion.engine.cards import Card, Effect, Effects, Pick


class Unread(Exception):
    """These words are left to the players."""


def require(condition: object) -> None:
    if not condition:
        raise Unread


def used_up(draft: Draft) -> None:
    """A field that nothing took is a word that nothing understood."""
    require(not draft.keys() - {"number", "mostly_many"})


@dataclass
class Context:
    card: Card
    moment: str
    summonable: dict[str, Card]
    read_quote: Callable[[Card, str], Card]
    effects: Effects = ()
    topic: Pick | None = None  # what "it" means
    aim: Pick | None = None  # the ability's one chosen target
    pending: bool = False  # "choose a minion" was said, and nothing has been done to it yet
    model: Effect | None = None  # what "instead" or "or" restates, and so lends its target
    letters: dict[str, Any] = field(default_factory=dict)
    after_unread: bool = False
    event: str = ""  # what set the ability off
    spent: bool = False  # "spend all your crystals" was said
    last_sentence: int = 0  # how many of `effects` it gave

    @property
    def on_minion(self) -> bool:
        return self.card.kind == "minion"
