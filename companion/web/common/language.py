"""These functions choose the reader's language and translate texts into it.

The `.po` files are compiled in memory, so there is no build step.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, has_request_context, request
from markupsafe import Markup

LANGUAGES = {"en": "English", "pl": "Polski"}
COOKIE = "language"
TRANSLATIONS = Path(__file__).parents[1] / "words" / "translations"

# Every phrase on a screen needs the language, so it is worked out once a request and kept here.
_current: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    with (TRANSLATIONS / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)


def current() -> str:
    return _current.get() or _language_of_request()


def _language_of_request() -> str:
    if not has_request_context():
        return "en"
    language = next(wish for wish in _preferences() if wish in LANGUAGES)
    _current.set(language)
    return language


def _preferences() -> Iterator[str]:
    yield request.args.get("lang", "")
    yield request.cookies.get(COOKIE, "")
    yield from (tag.split("-")[0].lower() for tag, quality in request.accept_languages if quality)
    yield "en"


@contextmanager
def using(language: str) -> Iterator[None]:
    """Translate into `language` inside the block. A stream needs this, because it outlives its request."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def _(message: str, **slots: object) -> str:
    text = catalogue(current()).gettext(message)
    return text % slots if slots else text


def ngettext(singular: str, plural: str, num: int, **slots: object) -> str:
    return catalogue(current()).ngettext(singular, plural, num) % {"num": num, **slots}


def pgettext(context: str, message: str, **slots: object) -> str:
    text = str(catalogue(current()).pgettext(context, message))
    return text % slots if slots else text


@cache
def _as_markup(language: str, message: str) -> Markup:
    return Markup(catalogue(language).gettext(message))


def _gettext_in_template(message: str, **slots: object) -> Markup:
    """This is a template's `_`. Formatting a Markup escapes the values that go into its slots.

    Jinja's i18n extension does the same, but takes two to three times as long for each phrase.
    """
    words = _as_markup(current(), message)
    return words % slots if slots else words


def _ngettext_in_template(one: str, many: str, count: int) -> Markup:
    return Markup(catalogue(current()).ngettext(one, many, count)) % {"num": count}


def _forget_language(_error: BaseException | None) -> None:
    _current.set(None)


def install(app: Flask) -> None:
    app.jinja_env.globals.update(_=_gettext_in_template, ngettext=_ngettext_in_template)
    app.teardown_request(_forget_language)
