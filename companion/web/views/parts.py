"""`part(name, *arguments)` renders a macro of board/parts.html and caches the HTML."""

from functools import partial

from companion.web.common import render_cache

part = partial(render_cache.macro, "board/parts.html")
