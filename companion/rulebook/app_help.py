"""How to do things in the app."""

from functools import cache

import msgspec

from companion.engine.cards import Value
from companion.rulebook.entries import TEXT


class HelpTopic(Value, frozen=True):
    """A language's words are a title and the steps."""

    ask: tuple[str, ...]
    en: tuple[str, str]
    pl: tuple[str, str]
    rule: str = ""


@cache
def topics() -> dict[str, HelpTopic]:
    """By names that no rule has."""
    return msgspec.toml.decode((TEXT / "how-to.toml").read_bytes(), type=dict[str, HelpTopic])
