"""Scripts and styles reach a phone bundled, minified and compressed."""

import gzip

import pytest

from companion.web.common import assets, script_bundles

GZIP = {"Accept-Encoding": "gzip, deflate"}


def test_pages_scripts_and_styles_are_compressed_and_streams_are_not(site):
    amber, _, _ = site.seat_two()
    for path in ("/rules", assets.url("js/table.js"), assets.url("css/table.css")):
        packed = amber.get(path, headers=GZIP)
        assert (packed.content_encoding, "Accept-Encoding" in packed.vary) == ("gzip", True)
        assert gzip.decompress(packed.data) == amber.get(path).data
    with amber.get(f"{amber.path}/stream", headers=GZIP) as stream:
        assert (stream.content_encoding, next(stream.response)[:6]) == (None, b"event:")


def test_scripts_and_styles_go_out_without_comments_and_are_kept_only_under_their_own_release(site):
    for name in ("js/table.js", "css/table.css"):
        reply = site.client.get(assets.url(name))
        assert [mark for mark in ("/*", "// ", "\n  ") if mark in reply.text] == []
        assert reply.cache_control.immutable
        assert site.client.get(f"/static/older/{name}").cache_control.no_store


def test_every_script_can_be_joined_with_its_imports(site):
    for path in (assets.STATIC / "js").rglob("*.js"):
        assert site.client.get(assets.url(path.relative_to(assets.STATIC).as_posix())).status_code == 200


@pytest.mark.parametrize("other", ['import "./a.js";', "export default 1;"], ids=["a cycle", "a default export"])
def test_what_cannot_be_joined_is_refused(other):
    with pytest.raises(ValueError, match=r"b\.js"):
        script_bundles.bundle("a.js", {"a.js": 'import "./b.js";', "b.js": other}.get)


def test_the_video_comes_in_ranges_as_safari_asks(site):
    reply = site.client.get(assets.url("media/awake.mp4"), headers={"Range": "bytes=0-1"})
    assert (reply.status_code, len(reply.data), reply.mimetype) == (206, 2, "video/mp4")
