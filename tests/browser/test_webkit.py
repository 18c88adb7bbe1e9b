"""Many players have iPhones, so the app must work in WebKit and use nothing that Safari 16 lacks."""

import re

from tests.support.phone import AMBER_FIRST, START, button
from tests.support.server import ROOT
from tests.support.webkit import webkit

# Safari 16.0 lacks these features. WebKitGTK is newer, so playing in it would not reveal them.
TOO_NEW = re.compile(
    r"\(\?<[=!]|\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|checkVisibility|showPopover|union)\("
    r"|AbortSignal\.any|requestIdleCallback|startViewTransition|URL\.(canParse|parse)|importmap|\bpopover\b"
    r"|color-mix\(|light-dark\(|@starting-style|@property\s+--|@scope|text-wrap|field-sizing|\d(r?lh|cap)\b|^\s*&|@media[^{]*[<>]",
    re.MULTILINE,
)


def test_nothing_that_safari_16_lacks():
    sources = [path for folder in ("static/js", "static/css", "templates") for path in (ROOT / folder).rglob("*.*")]
    assert {path.name: found[0] for path in sources if (found := TOO_NEW.search(path.read_text("utf-8")))} == {}


def test_a_game_in_webkit_against_chromium(server, phone):
    with webkit() as amber:
        amber.call("/url", {"url": f"http://127.0.0.1:{server.port}/"})
        amber.tap("#new-table button")
        amber.find(".code")
        blue = phone().go("/j/" + amber.run("return document.querySelector('.code').innerText"))
        blue.tap(button("Take the seat")).connected().tap(*AMBER_FIRST, START)
        amber.tap("#crystal-1", '[name="attack"][value="6"]', '[name="health"][value="3"]', "#pad-go", "#end-turn")
        blue.sees("your move")
        blue.new_minion(1, 1, 1, "intercept").tap("#end-turn")
        amber.find("h1", "your move")
        amber.tap("#m1", "#b")
        amber.find("#notice", "has Intercept")
        amber.tap("#m2", "#undo", "#m1", "#m2")
        for _ in range(5):
            amber.tap("#end-turn")
            blue.tap("#end-turn")
            amber.find("h1", "your move")
            amber.tap("#m1", "#b")
        amber.find(".verdict", "Amber wins")
        blue.sees("Amber wins")
