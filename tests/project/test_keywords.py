"""Every keyword has the parts that are easy to forget when one is added. docs/developing.md lists them all."""

import pytest

from companion.cardtext.pad import key_effects
from companion.engine.cards import KEYWORDS
from tests.support.server import ROOT


@pytest.mark.parametrize("keyword", KEYWORDS)
def test_a_keyword_has_an_icon(keyword):
    assert f'id="i-{keyword}"' in (ROOT / "templates" / "parts" / "icons.html").read_text("utf-8")


def test_the_pad_has_a_key_for_every_keyword():
    # No card is printed as frozen. The pad has a Freeze effect for it.
    assert set(key_effects.GIFTS) == set(KEYWORDS) - {"frozen"}
