"""The kept parts of a screen: `part(name, *arguments)` is a macro of board/parts.html."""

from functools import partial

from companion.web.plumbing import kept

part = partial(kept.macro, "board/parts.html")
