"""`install` gives every template its filters, constants and functions."""

import datetime
from functools import cache

from babel.dates import format_date
from flask import Flask
from markupsafe import Markup

from companion.engine import state
from companion.engine.cards import KEYWORDS, STATUSES, aimed
from companion.engine.turns import OPTION_RULES
from companion.library import decks
from companion.rulebook import entries
from companion.web.common import assets, bodies, language
from companion.web.views.board import hero_marks
from companion.web.words import card_words, names, option_words


def day(timestamp: float) -> str:
    return format_date(datetime.date.fromtimestamp(timestamp), locale=language.current())


@cache
def icon(name: str) -> Markup:
    """Return the markup that shows one of the drawings in parts/icons.html."""
    drawing = '<svg class="icon i-{0}" viewBox="0 0 24 24" aria-hidden="true"><use href="#i-{0}"/></svg>'
    return Markup(drawing).format(name)


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(json=bodies.json_attribute, clock=option_words.clock, day=day)
    jinja.globals.update(
        asset=assets.url,
        release=assets.release,
        icon=icon,
        language=language.current,
        LANGUAGES=language.LANGUAGES,
        SEATS=state.SEATS,
        OTHER=state.OTHER,
        MAX_CRYSTALS=state.MAX_CRYSTALS,
        HERO_HEALTH=state.HERO_HEALTH,
        HERO_ATTACK_COST=state.HERO_ATTACK_COST,
        HERO_ATTACK_DAMAGE=state.HERO_ATTACK_DAMAGE,
        MAX_HAND=state.MAX_HAND,
        DECK_SIZE=state.DECK_SIZE,
        KEYWORDS=KEYWORDS,
        STATUSES=STATUSES,
        hero_marks=hero_marks.marks_for,
        OPTION_RULES=OPTION_RULES,
        RULES=entries.rules,
        aimed=aimed,
        check_deck=decks.check,
        book=lambda: entries.book(language.current()),
        card_words=card_words,
        option_words=option_words,
        Names=names.Names,
    )
