"""Every new script opts in to the linter and the type checker."""

from tests.support.server import ROOT

# These are older than the checks, and join them when they are rewritten.
UNCHECKED = {
    "aim", "awake", "clock", "commands", "composer", "conditions", "dom", "draft", "feedback", "notice", "pad", "page",
    "pieces", "preferences", "screen", "send", "sheets", "steppers", "stream", "table", "taps",
}  # fmt: skip


def test_a_new_script_is_checked():
    scripts = (ROOT / "static" / "js").rglob("*.js")
    assert {path.stem for path in scripts if not path.read_text("utf-8").startswith("// @ts-check")} <= UNCHECKED
