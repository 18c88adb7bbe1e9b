"""This module loads the rulebook's entries, in both languages, from `text/`."""

from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from companion.engine.cards import Value
from companion.engine.state import Option, Options

TEXT = Path(__file__).with_name("text")
LANGUAGES = ("en", "pl")
Prose = Annotated[str, Meta(min_length=1)]


def is_switched(options: Options, option: Option) -> bool:
    return bool(getattr(options, option) != getattr(Options(), option))


def _as_switched(usual: str, switched: dict[Option, str], options: Options) -> str:
    return next((text for option, text in switched.items() if is_switched(options, option)), usual)


class RuleEntry(Value, frozen=True):
    """This part of a rule is the same in every language. `section` names a section of the printed Polish book."""

    related: tuple[str, ...]
    section: str = ""


class RuleWording(Value, frozen=True):
    """This is a rule's text in one language. Tests check each bracketed number in `example` against the engine."""

    title: Prose
    answer: Prose
    example: Prose
    printed: tuple[Prose, ...] = ()
    ruling: tuple[Prose, ...] = ()
    answer_is_ruling: bool = False
    switched: dict[Option, Prose] = msgspec.field(default_factory=dict)

    def at(self, options: Options) -> str:
        """Return the one-line summary of the rule for a table with these options."""
        return _as_switched(self.answer, self.switched, options)


class SummaryLine(Value, frozen=True):
    """A line of an overview page links to a rule. If the line is a step of a turn, `step` is its number."""

    text: Prose
    rule: str
    ruling: bool = False
    step: int | None = None
    switched: dict[Option, Prose] = msgspec.field(default_factory=dict)

    def at(self, options: Options) -> str:
        return _as_switched(self.text, self.switched, options)


class Book(Value, frozen=True):
    rules: dict[str, RuleWording]
    overview: tuple[SummaryLine, ...]
    hearthstone: tuple[SummaryLine, ...]


@cache
def rules() -> dict[str, RuleEntry]:
    return msgspec.toml.decode((TEXT / "rules.toml").read_bytes(), type=dict[str, RuleEntry])


@cache
def book(language: str) -> Book:
    return msgspec.toml.decode((TEXT / f"{language}.toml").read_bytes(), type=Book)
