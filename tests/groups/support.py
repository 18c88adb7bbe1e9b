"""These helpers set up groups, play their games and move their files for the tests of groups."""

import io
import re
import uuid

from companion.groups import standings
from companion.storage import stored_cards, stored_groups
from companion.tables.seating import seats


def device_id(browser):
    return seats.device_id_of(browser.secret)


def group_of(browser):
    """Return the database, limited to the group that the browser is using."""
    site = browser.site
    return site.db.within(next(iter(stored_groups.ids_of_device(site.db, device_id(browser))), 1))


def add_card(browser, name, cost=1, text="", **more):
    form = {"name": name, "cost": cost, "attack": 1, "health": 1, "text": text, **more}
    assert browser.post("/library/new", data=form).status_code == 303
    return next(known.id for known in stored_cards.matching(group_of(browser), name) if known.card.name == name)


def names_in(db):
    return sorted(known.card.name for known in stored_cards.every(db))


def link(member):
    return re.search(r"/g/\w+", member.get(f"/groups/{group_of(member).group}/phones").text)[0]


def begin(amber, blue, names=("Ola", "Jan")):
    amber.open_table(name=names[0])
    blue.join(amber, name=names[1])
    amber.do("configure", first="a")
    amber.do("start")
    amber.do("correct", target="a", set={"crystals": 7, "ready": 7})


def rivalries(db):
    return [tuple(rivalry) for rivalry in standings.of_group(db).rivalries]


def exported(member):
    return member.get(f"/groups/{group_of(member).group}/export").data


def send_file(browser, data):
    return browser.post("/groups/import", data={"file": (io.BytesIO(data), "group.herdstone")})


def as_script(browser, move):
    """Act for the browser's seat through the JSON interface."""
    body = {"id": uuid.uuid4().hex, "move": move}
    return browser.site.call("POST", f"/api/tables/{browser.table_id}/moves", body, browser.secret)[0]


def remove(member, browser):
    db = group_of(member)
    phone = next(phone for phone in stored_groups.phones(db) if phone.device_id == device_id(browser))
    assert member.post(f"/groups/{db.group}/phones/{phone.id}/remove").status_code == 303


def rematch(*browsers):
    for browser in browsers:
        browser.propose("rematch")
    table_id = browsers[0].record.rematch
    for browser in browsers:
        browser.table_id = table_id
