"""These caches keep words and HTML once they are rendered.

A move changes little of a screen, and a busy server renders hundreds of screens a second.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from typing import ParamSpec, TypeVar

from flask import current_app
from markupsafe import Markup

from companion.web.common import language

P = ParamSpec("P")
T = TypeVar("T")


def per_language(work: Callable[P, T], size: int = 8192) -> Callable[P, T]:
    """Cache the latest results of a function that depends only on its arguments and the reader's language."""
    caches: dict[str, Callable[..., T]] = {code: lru_cache(size)(work) for code in language.LANGUAGES}

    @wraps(work)
    def kept(*arguments: P.args, **named: P.kwargs) -> T:
        return caches[language.current()](*arguments, **named)

    return kept


@per_language
def macro(template: str, name: str, *arguments: Hashable) -> Markup:
    """Render a template's macro, and join its HTML into one line."""
    html = getattr(current_app.jinja_env.get_template(template).module, name)(*arguments)
    return Markup(" ".join(filter(None, map(str.strip, str(html).split("\n")))))


# `board_part(name, *arguments)` renders one macro of the board.
board_part = partial(macro, "board/parts.html")
