"""The process from which `kills` forks its servers imports this module, so that no server has to load these again."""

import importlib
import pkgutil

from companion.cardtext import lexicon, parsing
from companion.web import routes

for module in pkgutil.iter_modules(routes.__path__):
    importlib.import_module(f"{routes.__name__}.{module.name}")
parsing.grammar()
lexicon.known_words()
