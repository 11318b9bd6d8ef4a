"""Our routes are FastAPI's, and calling one directly changes no answer."""

import re
from itertools import product
from typing import Annotated

import pytest
from fastapi import Depends, FastAPI, Header, HTTPException
from starlette.testclient import TestClient

from mastermind_api.app import assembly
from mastermind_api.http.admission import Address
from mastermind_api.http.handlers import add_handlers
from mastermind_api.http.routing import ADDRESS, ARRIVAL, SERVICE, new_router
from mastermind_api.service.arrivals import Arrival
from mastermind_api.wire.base import ReplyBody
from mastermind_api.wire.games import NewGuess
from tests.helpers import keyed, problem, sql
from tests.in_process import LocalApi


class Shown(ReplyBody):
    said: list[str]


def depth(level: str = "shallow"):
    return level


@pytest.fixture
def client():
    router, app = new_router("trial"), FastAPI()

    @router.post("/trial", response_model=Shown)
    async def trial(sent: NewGuess, level: Annotated[str, Depends(depth)], agent: str = Header()):
        return {"said": [sent.guess, level, agent], "secret": "BFEB"}

    @router.get("/forbidden")
    async def forbidden():
        raise HTTPException(403, "Not for you.", {"Reason": "trial"})

    app.include_router(router, prefix="/more")
    add_handlers(app)

    async def as_the_gate_would(scope, receive, send):
        added = {SERVICE: None, ARRIVAL: Arrival("", 0), ADDRESS: Address("")}
        await app(scope | added, receive, send)

    return TestClient(as_the_gate_would)


def test_dependencies_headers_and_response_models_work_beside_a_lenient_body(client):
    reply = client.post("/more/trial?level=deep", data={"guess": "ABCD"}, headers={"Agent": "me"})
    assert reply.json() == {"said": ["ABCD", "deep", "me"]}
    problem(client.post("/more/trial", data={"guess": "ABCD"}), 422, "invalid-request", "agent")


def test_an_http_exception_keeps_its_status(client):
    refused = client.get("/more/forbidden")
    problem(refused, 403, "forbidden", "Not for you.")
    assert refused.headers["reason"] == "trial"


DIRECT = [route for route in assembly._ROUTES if route.is_direct]
BODIES = [
    *['{"guess":"ABCD"}', "guess=a+b+c+d", '{"guess":["A","B","C","D"]}', '{"guess":"ZZZZ"}'],
    *["", "null", "[]", "{", '{"guess":null}', '{"guess":{}}', '{"guess":""}', '{"gues":"ABCD"}'],
    *[
        '{"guess":"ABCD","a":1,"b":2}',
        "guess=ABCD&attempt=1",
        '{"guess":"\\ud800"}',
        " " * 300_000,
        b"\xff",
    ],
]


def transcript(api):
    """Every kind of answer to a guess, and a few from each direct route, without random ids."""
    api.clock.set("2026-06-10T12:00Z")
    owner = api.new_player()
    path = f"/games/{api.new_game(owner)['id']}/guesses"
    callers = [
        {},
        api.new_player(),
        {"Authorization": "x"},
        keyed("", owner),
        *[keyed(1, owner)] * 2,
    ]
    replies = [
        *(api.post(path, content=body, headers=owner) for body in BODIES),
        *(api.post(path, content="guess=AAAA", headers=caller) for caller in callers),
        *(
            api.post(path + end, content="guess=AAAA", headers=owner)
            for end in ("/", "?_=1", "?Guess")
        ),
        api.post("/games/none/guesses", content="guess=AAAA"),
        api.put(path),
        *(api.post(path, content="guess=BFEB", headers=owner | {"Origin": "null"}) for _ in "12"),
    ]
    subjects = {
        "games": api.new_game(owner, nb_colors=1, code="A")["id"],
        "duels": api.post("/duels", json={"code": "A"}, headers=owner).json()["id"],
    }
    for route in DIRECT:
        subject = subjects.get(route.path.split("/")[1], "unknown")
        (method,), url = route.methods, re.sub(r"\{\w+\}", subject, route.path)
        for body, caller in product(["", "guess=A", "code_size=x", "{"], [{}, owner]):
            replies.append(api.request(method, url, content=body, headers=caller))
    sql(api.database_url, "UPDATE games SET palette = 'broken'")
    replies.append(api.post(path, content="guess=AAAA", headers=owner))
    counted = re.findall(r"requests_total\{.*", api.get("/metrics").text)
    said = [
        re.sub("[0-9a-f]{32}", "", f"{r.status_code} {r.headers.raw} {r.text}") for r in replies
    ]
    return said, counted


def test_a_direct_call_answers_exactly_as_fastapis_dispatch(new_database, monkeypatch):
    assert {"make_guess", "create_game", "get_game"} <= {route.name for route in DIRECT}
    with LocalApi(new_database("sqlite")) as api:
        said, counted = transcript(api)
    for route in DIRECT:
        monkeypatch.setattr(route, "is_direct", False)
    with LocalApi(new_database("sqlite")) as api:
        assert transcript(api) == (said, counted)
    statuses = {int(reply.split()[0]) for reply in said}
    assert statuses == {200, 201, 400, 401, 403, 404, 405, 409, 413, 422, 500}
