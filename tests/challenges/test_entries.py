"""Who is who in a contest: codes, names, and handing an entry over."""

import csv

import pytest

from mastermind_api.challenges.store import Challenges
from tests.helpers import ADMIN, keyed, problem, together

CODES = ["EFDD", "DDAF"]  # Of the seed 7.


@pytest.mark.parametrize(
    ("fields", "is_shared"),
    [
        *(
            (fields, True)
            for fields in ({}, {"code": "ABCD", "waiting": True}, {"seed": 1, "rounds": 5})
        ),
        *((fields, False) for fields in ({"rounds": 2}, {"waiting": True})),
        ({"rounds": 2, "waiting": True, "same_codes": True}, True),
    ],
)
def test_codes_are_shared_only_if_chosen_or_for_one_round_with_no_lobby(local, fields, is_shared):
    made = local.post("/challenges", json=fields, headers=local.new_player())
    assert made.json()["same_codes"] is is_shared


def cells(reply, name):
    return [row[name] for row in csv.DictReader(reply.content.decode("utf-8-sig").splitlines())]


def names_everywhere(api, path, host):
    lists = ("standings", "leaderboard", "report", "games")
    names = {
        row["name"]
        for end in lists
        for row in api.get(f"{path}/{end}", headers=host).json()["items"]
    }
    for end in ("standings", "report"):
        names.update(cells(api.get(f"{path}/{end}?format=csv", headers=host), "name"))
    return names


def test_a_name_is_fixed_at_the_start_but_for_the_host_and_the_admin(api):
    host, ada = api.new_player(), api.new_player("Ada")
    path = f"/challenges/{(contest := api.new_challenge(host, code='BFEB', waiting=True))}"

    def enter(**fields):
        return api.put(f"{path}/players/me", data=fields, headers=ada)

    for name, kept in [(None, "Ada"), (" Lovelace ", "Lovelace"), (None, "Lovelace")]:
        assert enter(name=name).status_code == 204
        assert api.get(path, headers=ada).json()["entry_name"] == kept
    api.change_challenge(contest, host, waiting=False)
    assert enter(name="Lovelace").status_code == 204
    problem(enter(name="Winner"), 409, "not-allowed-in-challenge", "host")
    api.play(api.new_game(ada, challenge=contest), "BFEB", headers=ada)
    api.close_challenge(contest, host)
    api.patch("/players/me", json={"name": "Rude"}, headers=ada).raise_for_status()
    assert names_everywhere(api, path, host) == {"Lovelace"}
    entry = f"{path}/players/{api.id_of(ada)}"
    assert api.patch(entry, json={"name": "Ada L."}, headers=host).status_code == 204
    assert names_everywhere(api, path, host) == {"Ada L."}
    assert api.get("/players/me", headers=ada).json()["name"] == "Rude"
    api.patch(f"/players/{api.id_of(ada)}", json={"name": "Mild"}, headers=ADMIN)
    assert names_everywhere(api, path, host) == {"Mild"}
    api.delete(entry, headers=host)
    assert [row["name"] for row in api.every_item(f"{path}/removed", host)] == ["Mild"]
    problem(api.patch(f"{path}/players/x", json={"name": "X"}, headers=host), 404, "not-found")


def test_a_daily_shows_the_present_name(own_api):
    api, scout, ada = own_api, own_api.new_player(), own_api.new_player("Ada")
    code = api.resign(api.new_game(scout, challenge="daily"), scout)["code"]
    api.play(api.new_game(ada, challenge="daily"), code, headers=ada)
    api.patch("/players/me", json={"name": "Bo"}, headers=ada)
    assert api.get("/challenges/daily/leaderboard", headers=ada).json()["you"]["name"] == "Bo"


def test_namesakes_are_told_apart_in_both_files(local):
    contest = local.new_challenge(host := local.new_player(), rounds=2)
    games = [
        local.new_game(local.new_player(name), challenge=contest) for name in ("Sam", "sam", "Mia")
    ]
    wanted = {f"Sam #{games[0]['player_id'][:4]}", f"sam #{games[1]['player_id'][:4]}", "Mia"}
    for end in ("standings", "report"):
        file = local.get(f"/challenges/{contest}/{end}?format=csv", headers=host)
        assert set(cells(file, "name")) == wanted


@pytest.fixture
def forgotten(api):
    """Sam has won round 1 and begun round 2, and has joined again and begun round 1."""
    host, old, new = map(api.new_player, ["Host", "Sam", "Sam again"])
    contest = api.new_challenge(host, rounds=2, seed=7)
    won = api.play(api.new_game(old, challenge=contest), "AABC", CODES[0], headers=old)
    games = [
        won,
        api.new_game(old, challenge=contest, round=2),
        api.new_game(new, challenge=contest),
    ]
    return host, old, new, f"/challenges/{contest}", games


def test_a_hand_over_exchanges_two_entries_and_nothing_else(api, forgotten):
    host, old, new, path, (won, begun, fresh) = forgotten
    old_id, new_id, elsewhere = api.id_of(old), api.id_of(new), api.new_game(old)
    (marked, _) = api.get(f"{path}/report", headers=host).json()["items"]

    def hand_over(headers):
        return api.post(f"{path}/players/{old_id}/hand-over", data={"to": new_id}, headers=headers)

    first, retry = (hand_over(keyed(1, host)) for _ in range(2))
    assert (first.status_code, first.content, retry.status_code) == (204, b"", 204)
    assert retry.headers["idempotent-replayed"] == "true"
    problem(hand_over(host), 404, "not-found", "removed")
    owners = [api.reload(game)["player_id"] for game in (won, begun, fresh, elsewhere)]
    assert owners == [new_id, new_id, old_id, old_id]
    assert api.get(f"{path}/report", headers=host).json()["items"] == [
        marked | {"player_id": new_id}
    ]
    assert api.every_item(f"{path}/removed", host) == [{"player_id": old_id, "name": "Sam again"}]
    problem(api.guess(begun, CODES[1], old), 403, "not-your-game")
    assert api.new_game(new, challenge=won["challenge"], round=2)["id"] == begun["id"]
    api.play(begun, CODES[1], headers=new)
    api.delete("/players/me", headers=old).raise_for_status()
    you = api.get(f"{path}/leaderboard", headers=new).json()["you"]
    assert (you["name"], you["attempts"]) == ("Sam", 3)


def test_a_hand_over_needs_two_entrants_of_whom_neither_is_the_host(api, forgotten):
    host, old, _, path, _ = forgotten
    old_id, host_id, stranger = map(api.id_of, (old, host, api.new_player()))
    for one, other, status, error in [
        *(
            (*ids, 404, "not-found")
            for ids in [(old_id, stranger), (stranger, old_id), (old_id, "\0")]
        ),
        *(
            (*ids, 409, "not-allowed-in-challenge")
            for ids in [(old_id, old_id), (old_id, host_id), (host_id, old_id)]
        ),
    ]:
        reply = api.post(f"{path}/players/{one}/hand-over", json={"to": other}, headers=host)
        problem(reply, status, error)


@pytest.mark.parametrize("backend", ["postgresql"])  # On SQLite, two writers never overlap.
def test_a_key_that_another_server_answers_meanwhile_is_replayed(api, twin, forgotten, monkeypatch):
    host, old, new, path, _ = forgotten
    asked = {
        "url": f"{path}/players/{api.id_of(old)}/hand-over",
        "json": {"to": api.id_of(new)},
        "headers": keyed(1, host),
    }
    named, first = Challenges.named, []

    def after_the_twin(*arguments):
        first.append(twin.post(**asked).status_code)
        monkeypatch.undo()
        return named(*arguments)

    monkeypatch.setattr(Challenges, "named", after_the_twin)
    second = api.post(**asked)
    assert (first, second.status_code) == ([204], 204)
    assert second.headers["idempotent-replayed"] == "true"


def test_guesses_that_race_a_hand_over_count_once_for_the_right_entry(api, twin, forgotten):
    host, old, new, path, (_, begun, fresh) = forgotten
    asked = f"{path}/players/{api.id_of(old)}/hand-over", {"to": api.id_of(new)}

    def act(number):
        server = (api, twin)[number % 2]
        if number in (4, 5):
            return server.post(asked[0], json=asked[1], headers=keyed(1, host))
        return server.guess(
            *[(begun, "AAAA", old), (fresh, "AAAA", new), (begun, "AAAA", new)][number % 3]
        )

    statuses = [reply.status_code for reply in together(14, act)]
    assert (statuses[4:6], set(statuses) <= {201, 204, 403}) == ([204, 204], True)
    assert sum(api.reload(game)["attempts"] for game in (begun, fresh)) == statuses.count(201)
    assert api.reload(begun)["player_id"] == api.id_of(new)
