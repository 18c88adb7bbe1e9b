"""A tour of every screen in each language checks accessibility, words broken across lines, and text at 200%."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.server import Server
from tests.support.tour import tour

OVERFLOWS = """() => [document.documentElement, ...document.querySelectorAll("#scroller, .sheet-scroller, .pad-body")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.id || e.className || e.tagName)"""
# Polish words are long, and a phone's font may be wide.
BROKEN_WORDS = r"""() => {
  const broken = [], range = document.createRange();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (walker.currentNode.parentElement.clientWidth === 1) continue;  // for screen readers only
    if (walker.currentNode.data.includes("://")) continue;  // an address may break anywhere
    for (const word of walker.currentNode.data.matchAll(/\p{L}{2,}/gu)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      const [first, ...rest] = range.getClientRects();
      if (rest.some((line) => Math.abs(line.top - first.top) > first.height / 2)) broken.push(word[0]);
    }
  }
  return [...new Set(broken)];
}"""


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--groups") as running:
        yield running


def axe_violations(page):
    for violation in Axe().run(page).response["violations"]:
        yield violation["id"], [node["html"][:120] for node in violation["nodes"][:3]]


def overflows_at_200_percent(page):
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    found = page.evaluate(OVERFLOWS)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    return found


@pytest.mark.usefixtures("server")
@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_screen_is_accessible_and_fits(phone, language):
    found = []
    for name, shown in tour(phone, language):
        # axe-core runs in one language only, because it is slow and checks markup, which the languages share.
        if language == "en":
            found += [(name, "axe", violation) for violation in axe_violations(shown.page)]
        found += [(name, "breaks a word", word) for word in shown.page.evaluate(BROKEN_WORDS)]
        found += [(name, "runs off the side at 200%", part) for part in overflows_at_200_percent(shown.page)]
    assert not found, "\n".join(map(str, found))
