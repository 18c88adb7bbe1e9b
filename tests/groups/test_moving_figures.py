"""A card keeps its emoji when its group is exported and imported."""

from companion.storage import stored_cards
from tests.groups.support import add_card, exported, send_file


def test_a_figure_travels_in_a_groups_file(site, public):
    member = public.browser()
    add_card(member, "Ram", figure="🇵🇱")
    send_file(site.browser(), exported(member))
    assert stored_cards.by_key(site.db, "@ram").card.figure == "🇵🇱"
