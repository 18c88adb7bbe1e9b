"""This module loads the sentences that explain verdicts. The other data files cite them by id."""

from functools import cache

import msgspec

from companion.rulebook.entries import TEXT


@cache
def by_id() -> dict[str, dict[str, str]]:
    """Return the sentences by id, and then by language."""
    text = (TEXT / "reading" / "explanations.toml").read_bytes()
    by_rule = msgspec.toml.decode(text, type=dict[str, dict[str, dict[str, str]]])
    return {f"{rule}.{name}": words for rule, named in by_rule.items() for name, words in named.items()}
