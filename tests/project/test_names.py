"""A module or a public class has one name everywhere, so that a search for the name finds it and nothing else."""

import ast
from collections import defaultdict

from tests.support.server import ROOT

PACKAGES = ("companion", "bench", "tools", "tests")


def parsed(*packages):
    for package in packages:
        for path in sorted((ROOT / package).rglob("*.py")):
            yield path.relative_to(ROOT).as_posix(), ast.parse(path.read_text("utf-8"))


def is_our_module(dotted):
    path = ROOT.joinpath(*dotted.split("."))
    # Names are compared as text, because some file systems would take the class Table for table.py.
    siblings = {one.name for one in path.parent.glob("*")}
    return dotted.split(".")[0] in PACKAGES and bool({path.name, f"{path.name}.py"} & siblings)


def aliased_imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package + alias.name for alias in node.names if alias.asname not in (None, alias.name))


def test_no_module_of_ours_is_imported_under_an_alias():
    aliased = [(path, name) for path, tree in parsed(*PACKAGES) for name in aliased_imports(tree)]
    assert [(path, name) for path, name in aliased if is_our_module(name)] == []


def test_no_two_public_classes_share_a_name():
    homes = defaultdict(list)
    for path, tree in parsed("companion"):
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
