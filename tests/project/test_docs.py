"""The docs cover every route, command, move and rule, and have no broken links."""

import argparse
import json
import re
from typing import get_args

import msgspec
import pytest

from companion import cli
from companion.engine.cards import Card, Effect, Event, Formula, Keyword, PlayerStat, Reference, To
from companion.engine.state import Option
from companion.rulebook import entries
from companion.storage.records import Terms
from companion.tables.commands import Command
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def quoted(text):
    return set(re.findall(r"`([^`\n]+)`", text))


def test_every_route(site):
    documented = {route.split()[-1] for route in quoted(page("api"))}
    for row in page("architecture").split("## Page routes")[1].splitlines():
        if row.startswith("| "):
            under, routes = row.split("|")[1:3]
            prefix = "".join(quoted(under))
            documented |= {prefix, *(prefix + route for route in quoted(routes))}
    served = {re.sub(r"<[^>]*:", "<", rule.rule) for rule in site.app.url_map.iter_rules()}
    assert served - documented == set()


def words_of(parser, command="herdstone"):
    for action in parser._actions:
        yield from (f"`{flag}`" for flag in action.option_strings if flag not in ("-h", "--help"))
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield f"`{command} {name}"
                yield from words_of(inner, f"{command} {name}")


def test_every_command_and_flag():
    assert [word for word in words_of(cli._parser()) if word not in page("hosting")] == []
    assert cli.PASSWORD_VARIABLE in page("hosting")


def test_every_make_target():
    (targets,) = re.findall(r"^\.PHONY: (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)
    text = "".join(path.read_text("utf-8") for path in PAGES)
    assert [target for target in targets.split() if f"make {target}" not in text] == []


def test_every_move_effect_keyword_and_target():
    def tags(*unions):
        return {kind.__struct_config__.tag for union in unions for kind in get_args(union)}

    assert tags(Command, Terms) <= quoted(page("api"))
    names = {name for kind in (To, Event, Keyword, Reference, PlayerStat) for name in get_args(kind)}
    assert tags(Effect, Formula) | names <= quoted(page("card-json"))


def test_every_rule_and_option():
    assert {*entries.rules(), *get_args(Option)} <= quoted(page("rulings"))


def test_the_example_card_is_a_card():
    (example,) = re.findall(r"```json\n(.*?)```", page("card-json"), re.DOTALL)
    assert msgspec.convert(json.loads(example), Card).name == "Ram"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links(path):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", path.read_text("utf-8")):
        assert (path.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", (path.parent / target).read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
