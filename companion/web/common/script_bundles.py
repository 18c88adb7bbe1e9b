"""A script and all that it imports are served as one file, because each level of imports costs a round trip.

Every module becomes a function that runs once a page, so a bundle that is fetched later shares the modules already
loaded. This works only if scripts use no default imports, put `export` directly before a function, class or constant,
and have no import cycles.
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (?:(?:\* as (?P<all>\w+)|(?P<some>\{[^}]*\})) from )?"(?P<path>\.[^"]+)";', re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export) .*", re.MULTILINE)

Source = Callable[[str], str]


def _resolve(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def dependencies(name: str, source: Source, importers: tuple[str, ...] = ()) -> list[str]:
    """List the modules that `name` needs, in the order in which a browser would run them. `name` comes last."""
    if name in importers:
        raise ValueError(f"Scripts import each other: {' -> '.join((*importers, name))}")
    imported = (_resolve(name, found["path"]) for found in _IMPORT.finditer(source(name)))
    needed = [each for other in imported for each in dependencies(other, source, (*importers, name))]
    return list(dict.fromkeys([*needed, name]))


def _exports(text: str) -> str:
    return ", ".join(found[2] for found in _EXPORT.finditer(text))


def _as_function(name: str, text: str, entry: str, page: str) -> str:
    def binding(found: re.Match[str]) -> str:
        names = found["all"] or (found["some"] or "").replace(" as ", ": ")
        return f'const {names} = modules["{_resolve(name, found["path"])}"];' if names else ""

    def later(found: re.Match[str]) -> str:
        path = posixpath.relpath(_resolve(name, found[1]), posixpath.dirname(entry))
        return f'import("./{path}?after={page}")'

    body = _DYNAMIC_IMPORT.sub(later, _EXPORT.sub(r"\1", _IMPORT.sub(binding, text)))
    if found := _UNSUPPORTED.search(body):
        raise ValueError(f"{name} can't be joined with other scripts: {found[0]}")
    return f'modules["{name}"] ??= (() => {{\n{body}\nreturn {{ {_exports(text)} }};\n}})();\n'


def bundle(name: str, source: Source, after: str = "") -> str:
    """`after` names the script that the page loaded first. The modules in that script's bundle are left out."""
    held = dependencies(after, source) if after else []
    missing = [each for each in dependencies(name, source) if each not in held]
    parts = (_as_function(each, source(each), name, after or name) for each in missing)
    exports = f'export const {{ {_exports(source(name))} }} = modules["{name}"];'
    return f"const modules = (globalThis.loadedModules ??= {{}});\n{''.join(parts)}{exports}"
