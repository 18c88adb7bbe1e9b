"""A cell's words without the HTML, BBCode or Markdown around them."""

import html
import re
from html.parser import HTMLParser
from pathlib import PurePosixPath

_BLOCKS = {"br", "p", "div", "li", "ul", "ol", "hr", "tr", "list", "center"}
_ICONS = {"img", "sprite"}
# These are markup even when left open. Any other is markup only if it is closed, so "[Taunt]" stays.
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
        self.tags = ""  # those since the last words: "/" for one that closes, "<" for one that opens

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags += "<"
        if tag in _BLOCKS:
            self.text += "\n"
        elif tag in _ICONS:
            # An icon stands for a word, so the sentence must not read as if it were whole without it.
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
    """Sentences are a text's lines, and single words stand between commas."""
    return ("\n" if any(":" in part or part.endswith(".") for part in parts) else ", ").join(parts)


def strip_markup(cell: str) -> str:
    """A tag between two words parts them, and one that ends a block ends the line."""
    if _PRINTED_LIST.fullmatch(cell):  # how a script writes a list into one cell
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
