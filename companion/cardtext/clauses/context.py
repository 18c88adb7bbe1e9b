"""What a sentence may lean on: its card, and what the same ability has said so far."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.cardtext.ambiguities import Ambiguity
from companion.cardtext.parsing import Draft
from companion.engine.cards import Card, Effect, Effects, Pick


class Unread(Exception):
    """These words are left to the players."""


class NeedsChoice(Exception):
    """These words fit each of the choices."""

    def __init__(self, choices: tuple[str, ...]) -> None:
        self.choices = choices


def require(condition: object) -> None:
    if not condition:
        raise Unread


def require_all_read(draft: Draft) -> None:
    """A field that nothing took is a word that nothing understood."""
    require(not draft.keys() - {"number", "mostly_many", "third", "mana"})


class Role(NamedTuple):
    """What the clause being read does with whomever it names."""

    subject: bool = False  # "it gains", unlike "give it"
    third: bool = False  # "draws", unlike "draw"
    harms: bool | None = None
    takes_heroes: bool = False


@dataclass
class TextContext:
    """What holds for a whole text, and the questions that it has raised so far."""

    summonable: dict[str, Card]
    is_tribe: Callable[[str], bool]
    answers: dict[str, str]
    asked: dict[str, Ambiguity] = field(default_factory=dict)


@dataclass
class Context:
    card: Card
    moment: str
    shared: TextContext
    read_quote: Callable[[Card, str], Card]
    effects: Effects = ()
    topic: Pick | None = None  # what was named last
    other_topics: tuple[Pick, ...] = ()  # what else "it" may mean
    dead_topics: tuple[Pick, ...] = ()  # of those, the dead
    event_subject: Pick | None = None  # the subject of an event between this minion and another
    player: Pick | None = None  # a player other than you who was named
    player_is_subject: bool = False  # ...as the last subject
    card_is_subject: bool = False  # the last clause's unspoken subject was the card
    after_other_subject: bool = False  # the sentence before was about something other than this minion
    meets_a_hero: bool = False  # the event is between this minion and a hero
    granted: bool = False  # the ability is laid on another minion, so "this minion" is unclear
    role: Role = field(default_factory=Role)
    personal: bool = False  # the sentence's pronoun is one that a player could be called by
    choices: list[str] = field(default_factory=list)  # one for each of the sentence's doubts, in order
    chosen_target: Pick | None = None  # the ability's one chosen target
    target_unused: bool = False  # "choose a minion" was said, and nothing has been done to it yet
    restated: Effect | None = None  # what "instead" or "or" restates, and so lends its target
    letters: dict[str, Any] = field(default_factory=dict)
    after_unread: bool = False
    event: str = ""  # what set the ability off
    has_sentence: bool = False  # a sentence has been read since the last label
    spends_all: bool = False  # "spend all your crystals" was said
    last_effect_count: int = 0  # how many of `effects` it gave

    @property
    def on_minion(self) -> bool:
        return self.card.kind == "minion"

    def decide(self, *choices: str) -> str:
        if len(choices) == 1:
            return choices[0]
        if not self.choices:
            raise NeedsChoice(choices)
        require(self.choices[0] in choices)
        return self.choices.pop(0)
