"""What every template may use."""

import datetime

from flask import Flask
from flask_babel import format_date

from companion.engine import state
from companion.engine.cards import AIMS, KEYWORDS, aimed
from companion.engine.turns import OPTION_RULES
from companion.library import decks
from companion.rulebook import entries
from companion.tables.change import LONGEST_COUNTED_PAUSE
from companion.web import assets, bodies, language
from companion.web.words import cards, names, terms


def day(timestamp: float) -> str:
    return str(format_date(datetime.date.fromtimestamp(timestamp)))


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(json=bodies.in_attribute, clock=terms.clock, day=day)
    jinja.globals.update(
        asset=assets.url,
        language=language.current,
        LANGUAGES=language.LANGUAGES,
        SEATS=state.SEATS,
        OTHER=state.OTHER,
        MAX_CRYSTALS=state.MAX_CRYSTALS,
        MAX_HAND=state.MAX_HAND,
        DECK_SIZE=state.DECK_SIZE,
        KEYWORDS=KEYWORDS,
        OPTION_RULES=OPTION_RULES,
        AIMS=AIMS,
        LONGEST_COUNTED_PAUSE=LONGEST_COUNTED_PAUSE,
        RULES=entries.rules,
        aimed=aimed,
        check_deck=decks.check,
        book=lambda: entries.book(language.current()),
        card_words=cards,
        term_words=terms,
        Names=names.Names,
    )
