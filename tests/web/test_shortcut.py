"""The real server takes a script's move by a shortcut. It must answer just as the route does."""

import json

from tests.support.server import JsonTable

BY_THE_ROUTE = {"Sec-Fetch-Site": "none"}


def answer(table, token, body, headers):
    connection = table.server.connect()
    connection.request("POST", f"{table.path}/moves", json.dumps(body), {"Authorization": f"Bearer {token}", **headers})
    reply = connection.getresponse()
    kept = {name: value for name, value in reply.getheaders() if name not in ("Date", "Vary")}
    return reply.status, kept, reply.read()


def test_both_ways_give_the_same_answers(server):
    table = JsonTable.open(server, start=True)
    a, b = table.tokens.values()
    paying = {"id": "1", "move": {"type": "pay", "amount": 1}}
    cases = [
        (a, paying),
        (b, paying | {"id": "2"}),
        ("wrong", paying),
        (a, {"id": "3"}),
        (a, paying | {"id": "4", "seq": 0}),
    ]
    for (token, body), status in zip(cases, (200, 422, 403, 400, 409), strict=True):
        quick = answer(table, token, body, {})
        assert (quick[0], quick) == (status, answer(table, token, body, BY_THE_ROUTE))
    assert answer(table, a, {"id": "5", "move": {"type": "end_turn"}}, {"Origin": "http://elsewhere.test"})[0] == 403
    assert (table.state()["turn"], table.state()["seats"]["a"]["ready"]) == (1, 0)
