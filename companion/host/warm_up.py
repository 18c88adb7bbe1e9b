"""The server loads templates, translations, the grammar and the search in its first seconds, so no request has to."""

import datetime
import gc
from functools import partial

from babel.dates import format_date
from flask import Flask

from companion.cardtext import describing, lexicon, parsing
from companion.cardtext.reading import read_card
from companion.engine.cards import Card
from companion.rulebook import entries, search
from companion.runtime.pacing import paced
from companion.runtime.tasks import in_thread
from companion.tutorial.positions import positions
from companion.web.common import assets, language


def _load_words(code: str) -> None:
    language.catalogue(code)
    format_date(datetime.date.today(), locale=code)
    entries.book(code)
    lexicon.entries(code)


def warm_up(app: Flask) -> None:
    """Load what requests will need, while still answering them.

    Work that comes in small pieces is paced, and the rest runs in a thread.
    """
    assets.release()
    for code in language.LANGUAGES:
        in_thread(partial(_load_words, code))
    for name in paced(app.jinja_env.list_templates()):
        app.jinja_env.get_template(name)
    in_thread(parsing.grammar)
    in_thread(lexicon.known_words)
    card = read_card(Card(kind="spell", cost=0), "Deal 1 damage.", {})
    for code in paced(language.LANGUAGES):
        describing.text(card, code)
    search.load_index()
    for code in paced(language.LANGUAGES):
        positions(code)
    gc.freeze()  # These objects live as long as the process, so the garbage collector can skip them.
