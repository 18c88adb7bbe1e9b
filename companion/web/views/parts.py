"""Parts of a screen whose HTML is kept. A move changes few of them, and a busy server renders hundreds a second."""

from collections.abc import Hashable
from functools import lru_cache

from flask import current_app
from markupsafe import Markup

from companion.web.plumbing import language


def part(name: str, *arguments: Hashable) -> Markup:
    """A macro of board/parts.html."""
    return _kept(language.current(), name, arguments)


@lru_cache(maxsize=8192)
def _kept(_language: str, name: str, arguments: tuple[Hashable, ...]) -> Markup:
    macros = current_app.jinja_env.get_template("board/parts.html").module
    return Markup(getattr(macros, name)(*arguments))
