"""The Just count page is small, and the home screen icon has a shortcut to it."""

import re

import pytest

GZIP = {"Accept-Encoding": "gzip"}


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_page_with_every_style_and_script_is_under_15_kb_as_sent(site, language):
    page = f"/count?lang={language}"
    files = re.findall(r'"(/static/[^"]+\.(?:css|js))"', site.client.get(page).text)
    assert {name.rpartition(".")[2] for name in files} == {"css", "js"}
    assert sum(len(site.client.get(path, headers=GZIP).data) for path in (page, *files)) < 15_000
    assert [name for name in files if name not in site.client.get("/service-worker.js").text] == []


def test_the_home_screen_icon_has_a_shortcut_to_it(site):
    (shortcut,) = site.client.get("/manifest.webmanifest").json["shortcuts"]
    assert (shortcut["name"], shortcut["url"]) == ("Just count", "/count")
