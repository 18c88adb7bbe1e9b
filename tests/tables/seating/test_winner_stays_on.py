"""A new opponent joins a run of rematches through the JSON interface."""


def test_the_first_invite_opens_a_rematch_and_no_other_table(site):
    amber, blue, table = site.seat_two()
    invite = amber.record.code
    blue.do("concede")
    amber.propose("rematch")
    blue.answer()
    blue.table_id = table.state()["rematch"]
    blue.do("leave_seat")
    other = site.call("POST", "/api/tables", {})[1]
    join = f"/api/tables/{blue.table_id}/join"
    assert site.call("POST", f"/api/tables/{other['table']}/join", {"invite": invite})[0] == 403
    assert [site.call("POST", join, {"invite": wrong})[0] for wrong in (other["invite"], "", "ż\0")] == [403] * 3
    status, joined = site.call("POST", join, {"invite": invite})
    assert (status, joined["seat"]) == (200, "b")
