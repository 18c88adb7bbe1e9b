"""Each reader's language, and its catalogue. The `.po` files are read directly, so there is no build step."""

import io
from collections.abc import Callable
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, g, has_app_context, request
from flask_babel import Babel, Domain

LANGUAGES = {"en": "English", "pl": "Polski"}
COOKIE = "language"
TRANSLATIONS = Path(__file__).with_name("translations")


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
    if not has_app_context():
        return "en"
    language: str | None = g.get("language")
    if language is None:
        language = g.language = _asked_for()
    return language


def _asked_for() -> str:
    accepted = (tag.split("-")[0].lower() for tag, quality in request.accept_languages if quality)
    wishes = (request.args.get("lang"), request.cookies.get(COOKIE), *accepted)
    return next((wish for wish in wishes if wish in LANGUAGES), None) or "en"


class _Catalogues(Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return catalogue(current())


_domain = _Catalogues()
_: Callable[..., str] = _domain.gettext
ngettext: Callable[..., str] = _domain.ngettext
pgettext: Callable[..., str] = _domain.pgettext


def install(app: Flask) -> None:
    Babel(app, locale_selector=current)
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: catalogue(current()).gettext(message),
        lambda one, many, count: catalogue(current()).ngettext(one, many, count),
        newstyle=True,
        pgettext=lambda context, message: catalogue(current()).pgettext(context, message),
    )
