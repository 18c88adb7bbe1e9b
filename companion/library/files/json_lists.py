"""This reader turns a JSON list of cards into a sheet, whose header is the objects' keys."""

import re
from typing import Any

import msgspec

from companion.engine.cards import Card
from companion.library.files.faults import MAX_COLUMNS, MAX_ROWS, Fault, too_many_rows
from companion.library.files.fields import Definition
from companion.library.files.headings import known_headings
from companion.library.files.markup import join_items
from companion.library.files.sheet import Absent, Row, Sheet

_BEFORE = re.compile(r"\A\s*+(?:(?:```|//).*\s*+)*+")  # A Markdown code fence or comments may precede the JSON.
_DECK_KEY = re.compile(r"deck[ _]?(list)?|list|talia|lista", re.I)
_ON_THE_FACE = ("name", "cost", "attack", "health", "tribes", "figure")


def _start(text: str) -> int:
    return len(text[:2000]) - len(_BEFORE.sub("", text[:2000]))


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\[\s*[\[{\]"]|\{\s*["}]', text[_start(text) :][:1000]))


def read_sheet(text: str) -> Sheet:
    try:
        parsed = _parsed(text)
        items = _items(parsed) or _counted_names(parsed)
        if len(items) > MAX_ROWS:
            raise too_many_rows()
        if items and all(isinstance(item, list) for item in items):
            plain = [Row(n, list(map(_cell, item[:MAX_COLUMNS]))) for n, item in enumerate(items, 1)]
            return Sheet(rows=plain, too_wide=max(map(len, items)) > MAX_COLUMNS)
        records = [_record(item) if isinstance(item, dict) else {"name": _cell(item)} for item in items]
    except (msgspec.DecodeError, RecursionError) as error:
        raise Fault("This JSON can't be read: %(detail)s", detail=str(error)[:200]) from None
    keys = list(dict.fromkeys(key for record in records for key in record))
    header, absent = keys[:MAX_COLUMNS], Absent()
    rows = (Row(number, [record.get(key, absent) for key in header]) for number, record in enumerate(records, 1))
    return Sheet(rows=[Row(0, header), *rows] if header else [], too_wide=header != keys)


def _parsed(text: str) -> Any:
    text = text[_start(text) :].rstrip().removesuffix("```")
    if "NaN" in text:  # Python writes a missing number as NaN, which is not valid JSON.
        text = re.sub(r'(?<=":) ?NaN\b', "null", text)
    if re.match(r"\s*\{.*\}[ \t]*\r?\n\s*\{", text[:10_000]):
        return msgspec.json.Decoder().decode_lines(text)
    return msgspec.json.decode(text)


def _items(value: Any) -> list[Any]:
    """Find the cards, whether they are listed under "cards", grouped by set, or keyed by name or id."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    if (
        known_headings([key for key, part in list(value.items())[:MAX_COLUMNS] if not isinstance(part, list | dict)])
        > 1
    ):
        return [value]
    items: list[Any] = []
    for key, part in value.items():
        if _DECK_KEY.fullmatch(key) and (names := _listed_names(part)):
            items += names
        elif isinstance(part, dict) and (inner := _items(part)):
            unnamed = inner == [part] and not any(re.search("name|nazwa|title", field, re.I) for field in part)
            items += [{"name": key, **part}] if unnamed else inner
        elif isinstance(part, list) and any(isinstance(item, dict | list) for item in part):
            items += part
    return items


def _listed_names(value: Any) -> list[Any]:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return [{"name": name, "count": 1} for name in value]
    return _counted_names(value) if isinstance(value, dict) and not _items(value) else []


def _counted_names(value: Any) -> list[Any]:
    """Read a deck written as {"Ram": 2}."""
    named = value.items() if isinstance(value, dict) else ()
    return [{"name": name, "count": count} for name, count in named if isinstance(count, int)]


def _record(item: dict[str, Any]) -> dict[str, str]:
    try:
        card = msgspec.convert(item, Card)
    except msgspec.ValidationError:
        flat = {key: part for key, part in item.items() if not isinstance(part, dict)}
        for key, part in item.items():
            if isinstance(part, dict):
                flat |= {f"{key} {inner}": value for inner, value in part.items()}
        return {key: _cell(part) for key, part in flat.items()}
    # The object is a card in the shape of the JSON interface, which `cards check` also prints.
    exact = msgspec.json.encode(Definition("", card)).decode()
    return {key: _cell(item.get(key)) for key in _ON_THE_FACE} | {"definition": exact}


def _cell(value: Any) -> str:
    """Flatten a JSON value into a cell. An object becomes "label: ability", and a list of sentences becomes lines."""
    if isinstance(value, dict):
        return ": ".join(_cell(part) for key, part in value.items() if part is not None and key.lower() != "id")
    if isinstance(value, list):
        return join_items(list(map(_cell, value)))
    return "" if value is None else str(value)
