"""Help topics explain how to do things in the app. The search ranks them together with the rules."""

from functools import cache

import msgspec

from companion.engine.cards import Value
from companion.rulebook.entries import TEXT


class HelpTopic(Value, frozen=True):
    """`ask` lists questions that the topic answers. `en` and `pl` each hold a title and the steps."""

    ask: tuple[str, ...]
    en: tuple[str, str]
    pl: tuple[str, str]
    rule: str = ""


@cache
def topics() -> dict[str, HelpTopic]:
    """Return the topics by id. Topics and rules are ranked together, so a topic's id must differ from every rule's."""
    return msgspec.toml.decode((TEXT / "how-to.toml").read_bytes(), type=dict[str, HelpTopic])
