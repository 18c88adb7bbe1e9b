"""Imported once by the process that `kills` forks its servers from: every route, which the app loads as it starts."""

import importlib
import pkgutil

from companion.web import routes

for module in pkgutil.iter_modules(routes.__path__):
    importlib.import_module(f"{routes.__name__}.{module.name}")
