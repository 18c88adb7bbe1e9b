"""Every route is tried as a member, as a member of another group, as a guest and as a watcher."""

import pytest

from companion.runtime.pacing import paced
from companion.scan import reader_process
from companion.storage import stored_cards, stored_decks, stored_groups, stored_results
from tests.groups.support import add_card, begin, exported, group_of, link
from tests.scan.support import file_of
from tests.support import routes
from tests.support.client import words
from tests.support.routes import For
from tests.support.unsafe_yields import yielding_everywhere
from tests.support.waiting import has_read_every_file, run_tasks_until

LIBRARY = ("Hushcard", "Hushtwin", "Hushdeck")  # A guest may see these, because guests play with them.
PRIVATE = ("Hushgroup", "Hushphone", "Hushrival")


@pytest.fixture
def world(public, monkeypatch):
    found = routes.readings(2)
    monkeypatch.setattr(reader_process, "is_installed", lambda: True)
    monkeypatch.setattr(reader_process, "read", lambda _data: (reading for reading in found))
    member, guest, second_phone, other = (public.browser() for _ in range(4))
    member.post("/groups", data={"name": "Hushgroup"})
    db, picture = group_of(member), member.post("/pictures", data=file_of("blue")).json["picture"]
    second_phone.post(link(member), data={"name": "Hushphone"})
    begin(second_phone, rival := public.browser(), ("Hushphone", "Hushrival"))
    rival.do("concede")
    second_phone.open_table()
    add_card(other, "Their own card")
    at = {
        "card": add_card(member, "Hushcard", picture=picture),
        # The name is in lower case, so that an answer's echo of the question doesn't look like a leak.
        "card_name": "hushcard",
        "twin": add_card(member, "Hushtwin"),
        "deck": member.post("/decks", data={"name": "Hushdeck", "names": "Hushcard"}).location.split("/")[-1],
        "picture": picture,
        "group": db.group,
        "key": stored_groups.group(db).key,
        "phone": stored_groups.phones(db)[1].id,
        "open_table": second_phone.table_id,
        "open_code": second_phone.record.code,
        "file": exported(other),
        **{scan: member.post("/scan", data=routes.PHOTO).json["review"][6:] for scan in ("scan", "spare_scan")},
    }
    begin(member, guest)
    at |= routes.prepare(member, guest)
    at["shot"] = member.post(f"{member.path}/camera", data=routes.PHOTO).json["ask"].split("/")[-1]
    run_tasks_until(lambda: has_read_every_file(public.app))
    return at, {"member": member, "guest": guest, "watcher": public.browser(), "another group's member": other}


def make(browser, visit, at):
    """Make the request, and return its status and its body. A stream is read only up to its first update."""
    headers = {"Authorization": f"Bearer {browser.secret}"}
    reply = browser.client.open(visit.path, method=visit.method, headers=headers, **visit.body)
    body = next(reply.iter_encoded()) if reply.mimetype == "text/event-stream" else reply.data
    reply.close()
    if visit.path.endswith("/camera") and reply.status_code == 202:
        at["shot"] = reply.json["ask"].split("/")[-1]
    run_tasks_until(lambda: has_read_every_file(browser.client.application))
    return reply.status_code, body.decode(errors="replace") + str(reply.headers)


def holdings(db):
    held = (stored_groups.group(db), stored_groups.phones(db), stored_groups.table_defaults(db), stored_decks.every(db))
    return *held, list(stored_results.every(db)), list(stored_cards.every(db))


@pytest.mark.slow
def test_a_member_reaches_every_route_and_none_yields_while_it_holds_the_database(public, world):
    at, browsers = world
    made, refused = [], {}
    with yielding_everywhere(public.db) as faults:
        for visit in routes.visits(at):
            made.append(visit)
            status, text = make(browsers["member"], visit, at)
            if status >= 400 and "/takeover" not in visit.path:  # No seat is requested or taken over here.
                refused[visit.method, visit.path] = status, words(text)[:200]
    assert not routes.unvisited(public.app, made), "Add these to tests/support/routes.py, with whom they are for."
    assert not refused
    assert not faults, "\n\n".join(faults)


def test_a_yield_in_a_transaction_or_a_query_would_be_caught(site):
    with yielding_everywhere(site.db) as faults:
        list(paced(site.db.execute("select name from sqlite_master")))
        with site.db.writing():
            list(paced([1]))
    # Background tasks of earlier tests may run meanwhile, so only this test's own yields are counted.
    assert len([stack for stack in faults if "would_be_caught" in stack]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("role", ["another group's member", "guest", "watcher"])
def test_an_outsider_sees_and_changes_only_what_is_theirs(public, world, role):
    at, browsers = world
    db, seated, faults = public.db.within(at["group"]), role == "guest", []
    before = holdings(db)
    for visit in routes.visits(at):
        if visit.access is For.KEY:
            continue
        status, text = make(browsers[role], visit, at)
        barred = visit.access is For.MEMBERS or (visit.access is For.SEATS and not seated)
        at_the_table = seated and visit.access in (For.SEATS, For.ONLOOKERS)
        if (status in (403, 404)) != barred or status >= 500:
            faults.append((visit.method, visit.path, status))
        secrets = (*PRIVATE, at["key"], *(() if at_the_table else (*LIBRARY, at["picture"])))
        secrets += () if seated else (at["code"],)
        faults += [(visit.method, visit.path, secret) for secret in secrets if secret in text]
        assert holdings(db) == before, visit[:3]
    assert not faults


def test_a_wrong_key_opens_nothing(public, world):
    at, browsers = world
    at |= dict.fromkeys(("key", "seat_key", "picture", "code", "open_code"), "0" * 32)
    tried = [visit for visit in routes.visits(at) if visit.access is For.KEY]
    assert {make(browsers["watcher"], visit, at)[0] for visit in tried} == {403, 404}


def test_no_form_or_move_reaches_another_groups_card_or_deck(public, world):
    at, browsers = world
    other, db = browsers["another group's member"], public.db.within(at["group"])
    own, before = add_card(other, "Mine"), holdings(db)
    deck = other.post("/decks", data={"name": "Mine"}).location
    begin(other, public.browser())
    replies = [
        other.post(f"/library/{own}/merge", data={"into": at["card"]}),
        other.get(f"/library/{own}/merge?into={at['card']}"),
        other.post(deck, data={"add": at["card"]}),
        other.send({"type": "pick_deck", "deck": int(at["deck"])}),
        other.post(f"{other.path}/unnamed", data={"become": at["card"], f"into:{at['card']}": at["twin"]}),
        other.post(f"/groups/{group_of(other).group}/phones/{at['phone']}/remove"),
    ]
    assert {reply.status_code for reply in replies} == {404}
    replies += [
        other.post(f"{other.path}/draft", data={"known": at["card"], "cost": 1, "mode": "play"}),
        other.post("/decks", data={"name": "By name", "names": "hushcard"}, follow_redirects=True),
        other.post("/library/import", data={"confirmed": "bmFtZSxjb3N0CkhhaWwsMQ==", f"twin:{at['card']}": "@hail"}),
    ]
    assert not [secret for reply in replies for secret in LIBRARY if secret in reply.text]
    assert holdings(db) == before


@pytest.mark.slow
def test_every_form_works_as_the_first_request_of_a_browser_with_no_group(public, world, monkeypatch):
    """A route that stores something must create the group first, or its write fails."""
    at, _ = world
    monkeypatch.setattr(public.app.extensions["herdstone"].new_groups, "has_room", lambda _address: True)
    posts = (visit for visit in routes.visits(at) if visit.method == "POST" and visit.access is not For.KEY)
    assert [visit.path for visit in posts if make(public.browser(), visit, at)[0] >= 500] == []
