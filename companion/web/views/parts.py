"""The kept parts of a screen: `part(name, *arguments)` is a macro of board/parts.html."""

from functools import partial

from companion.web.common import render_cache

part = partial(render_cache.macro, "board/parts.html")
