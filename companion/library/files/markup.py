"""These functions strip HTML, BBCode and Markdown from a cell, and keep its words."""

import html
import re
from html.parser import HTMLParser
from pathlib import PurePosixPath

_BLOCKS = {"br", "p", "div", "li", "ul", "ol", "hr", "tr", "list", "center"}
_ICONS = {"img", "sprite"}
# These tags are markup even if never closed. Any other tag must be closed, so "[Taunt]" stays as text.
_KNOWN = _BLOCKS | _ICONS | {"b", "i", "u", "em", "strong", "span", "font", "color", "size"}
_TAG = re.compile(r"<(/?)([a-z]\w*)([ =/][^<>]*)?>|\[(/?)([a-z]\w*)([ =/][^\[\]]*)?\]", re.I)
_BBCODE_ICON = re.compile(r"\[img[^\[\]]*\]([^\[\]<>\"]*)\[/img\]", re.I)
_MARKDOWN_BOLD = re.compile(r"\*\*(.+?)\*\*")
_QUOTED_ITEM = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_PRINTED_LIST = re.compile(rf"\[(?:(?:{_QUOTED_ITEM.pattern})(?:, ?)?)*\]")


class _TextExtractor(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.tags = ""  # Each tag since the last words adds "<" if it opens and "/" if it closes.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags += "<"
        if tag in _BLOCKS:
            self.text += "\n"
        elif tag in _ICONS:
            # An icon stands for a word. Dropping it could leave a sentence that reads as a different rule.
            said = dict(attrs)
            self.text += f" {said.get('alt') or said.get('name') or PurePosixPath(said.get('src') or '').stem or '◆'} "

    def handle_endtag(self, tag: str) -> None:
        self.tags += "/"
        self.text += "\n" * (tag in _BLOCKS)

    def handle_data(self, data: str) -> None:
        left, right = self.text[-1:], data[:1]
        touch = self.tags and re.fullmatch(r"[\w.,:;!)][\w+(]", left + right)
        one_word = (left.isalpha() and right.islower() and "/<" not in self.tags) or (left + right).isdigit()
        self.text += " " * bool(touch and not one_word) + data
        self.tags = ""


def join_items(parts: list[str]) -> str:
    """Join sentences with line breaks, and single words with commas."""
    return ("\n" if any(":" in part or part.endswith(".") for part in parts) else ", ").join(parts)


def strip_markup(cell: str) -> str:
    """Remove the markup. A tag between two words becomes a space, and a block's tag becomes a line break."""
    if _PRINTED_LIST.fullmatch(cell):  # A script may write a list into a cell as ['a', 'b'].
        cell = join_items([single or double for single, double in _QUOTED_ITEM.findall(cell)])
    cell = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), cell).replace("\\n", "\n")
    cell = _MARKDOWN_BOLD.sub(r"<b>\1</b>", cell.removeprefix("[x]")).replace("**", "")
    if not _TAG.search(cell):
        return cell
    cell = _BBCODE_ICON.sub(r'<img src="\1">', cell)
    tags = _KNOWN | {name.lower() for name in re.findall(r"[<\[]/(\w+)[>\]]", cell)}
    parser, at = _TextExtractor(), 0
    for found in _TAG.finditer(cell):
        closes, name, rest = found.groups("")[:3] if found[2] else found.groups("")[3:]
        if name.lower() in tags:
            parser.feed(f"{html.escape(cell[at : found.start()])}<{closes}{name} {rest * (name.lower() in _ICONS)}>")
            at = found.end()
    parser.feed(html.escape(cell[at:]))
    parser.close()
    return parser.text
