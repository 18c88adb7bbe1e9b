"""Polish words are long, and a phone's font may be wide."""

import pytest

from tests.support.tour import tour

BROKEN_WORDS = r"""() => {
  const broken = [], range = document.createRange();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (walker.currentNode.parentElement.clientWidth === 1) continue;  // for screen readers only
    for (const word of walker.currentNode.data.matchAll(/\p{L}{2,}/gu)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      const [first, ...rest] = range.getClientRects();
      if (rest.some((line) => Math.abs(line.top - first.top) > first.height / 2)) broken.push(word[0]);
    }
  }
  return [...new Set(broken)];
}"""


@pytest.mark.parametrize("language", ["pl", "en"])
def test_no_screen_breaks_a_word_across_lines(phone, language):
    screens = tour(lambda language, **options: phone(language, reduced_motion="reduce", **options), language)
    found = {name: shown.page.evaluate(BROKEN_WORDS) for name, shown in screens}
    assert {word: name for name, words in found.items() for word in words} == {}
