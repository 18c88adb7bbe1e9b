"""The context records what an ability has said so far, so that later words can refer back to it.

For example:

    after "Freeze a minion."  ->  `topic` and `chosen_target` are that minion, so the next "it" means that minion
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.cardtext.ambiguities import Ambiguity
from companion.cardtext.parsing import Draft
from companion.engine.cards import Card, Effect, Effects, Pick


class Unread(Exception):
    """The parse can't be turned into effects. If no other parse can, the words are left to the players."""


class NeedsChoice(Exception):
    """The words fit each of `choices`, so the sentence must be read once for each."""

    def __init__(self, choices: tuple[str, ...]) -> None:
        self.choices = choices


def require(condition: object) -> None:
    if not condition:
        raise Unread


def require_all_read(draft: Draft) -> None:
    """Reject a draft that has fields left, because each stands for a word that nothing understood."""
    require(not draft.keys() - {"number", "mostly_many", "third", "mana"})


class Role(NamedTuple):
    """The role says how the current clause treats the piece that it names, which helps to resolve pronouns."""

    # The piece is the subject, as in "it gains" but not in "give it".
    subject: bool = False
    # The verb is in the third person, as "draws" is and "draw" is not.
    third: bool = False
    harms: bool | None = None
    takes_heroes: bool = False


@dataclass
class TextContext:
    """All abilities of one text share this context, which also collects the questions for the players."""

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
    # The topic is the piece that was named last.
    topic: Pick | None = None
    # "It" may also mean one of these.
    other_topics: tuple[Pick, ...] = ()
    # These pieces were named, but are dead or removed by this point.
    dead_topics: tuple[Pick, ...] = ()
    # In an event between this minion and another piece, this is the grammatical subject.
    event_subject: Pick | None = None
    # This is a named player other than the card's own.
    player: Pick | None = None
    # That player was the last subject.
    player_is_subject: bool = False
    # The last clause's implied subject was the card itself.
    card_is_subject: bool = False
    # The previous sentence was about something other than this minion.
    after_other_subject: bool = False
    # The event is between this minion and a hero.
    meets_a_hero: bool = False
    # The ability is given to another minion, so "this minion" could mean either.
    granted: bool = False
    role: Role = field(default_factory=Role)
    # The sentence has a pronoun that could mean a player, such as "he".
    personal: bool = False
    # `decide` takes its answers from this list, in order.
    choices: list[str] = field(default_factory=list)
    # An ability has at most one target that the player chooses.
    chosen_target: Pick | None = None
    # The text has said "choose a minion", and has done nothing to that minion yet.
    target_unused: bool = False
    # "Instead" or "or" restates this effect, so a clause with no target takes this effect's.
    restated: Effect | None = None
    # This maps each letter of "(X = …)" to its amount.
    letters: dict[str, Any] = field(default_factory=dict)
    after_unread: bool = False
    # This is the event that triggers the ability, if there is one.
    event: str = ""
    # A sentence has been read since the last label.
    has_sentence: bool = False
    # The text has said "spend all your crystals".
    spends_all: bool = False
    # The last sentence added this many of `effects`.
    last_effect_count: int = 0

    @property
    def on_minion(self) -> bool:
        return self.card.kind == "minion"

    def decide(self, *choices: str) -> str:
        """Return the choice that is being tried. Raise `NeedsChoice` if there are several and none is being tried."""
        if len(choices) == 1:
            return choices[0]
        if not self.choices:
            raise NeedsChoice(choices)
        require(self.choices[0] in choices)
        return self.choices.pop(0)
