"""Every script opts in to the linter and the type checker, except those listed here."""

from tests.support.server import ROOT

SCRIPTS = ROOT / "static" / "js"
# These scripts are not checked yet. Remove a script from this list when it is rewritten.
UNCHECKED = {"clock.js", "commands.js", "page.js", "preferences.js", "steppers.js", "table.js", "taps.js"}


def unchecked_scripts():
    return {
        path.relative_to(SCRIPTS).as_posix()
        for path in SCRIPTS.rglob("*.js")
        if not path.read_text("utf-8").startswith("// @ts-check\n")
    }


def test_every_script_that_is_not_exempt_is_checked():
    assert unchecked_scripts() - UNCHECKED == set()


def test_every_exemption_names_a_script_that_is_still_unchecked():
    assert UNCHECKED - unchecked_scripts() == set()
