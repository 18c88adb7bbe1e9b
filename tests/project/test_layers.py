"""No package imports from a higher layer, and only runtime/ and host/ use concurrency libraries."""

import ast

import pytest

from tests.support.server import ROOT

LAYERS = [
    "cli", "host", "seat_links", "web", "tutorial", "groups", "tables", "scan", "library", "rulebook", "storage",
    "cardtext", "engine", "runtime", "problems", "stems", "case_folding", "terminal",
]  # fmt: skip
MODULES = sorted(
    path for path in (ROOT / "companion").rglob("*.py") if path.parent.name != "companion" or path.stem != "__init__"
)
CONCURRENCY = {"gevent", "greenlet", "threading", "_thread", "subprocess", "multiprocessing", "concurrent"}
ENGINE_MAY_USE = {
    "collections",
    "copy",
    "dataclasses",
    "enum",
    "functools",
    "hashlib",
    "msgspec",
    "typing",
    "unicodedata",
    "companion",
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute, so that this test can read them"
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_a_module_keeps_to_its_layer(path):
    layer = path.relative_to(ROOT).parts[1].removesuffix(".py")
    found = list(imports(path))
    packages = {name[0] for name in found}
    assert {name[1] for name in found if name[0] == "companion"} <= set(LAYERS[LAYERS.index(layer) :])
    assert layer in ("web", "host") or not {
        package for package in packages if package.startswith(("flask", "werkzeug"))
    }
    assert layer in ("runtime", "host") or not packages & CONCURRENCY
    assert layer == "storage" or ".execute(" not in path.read_text("utf-8")
    assert layer != "engine" or packages <= ENGINE_MAY_USE
