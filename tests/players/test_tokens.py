"""Several devices for a player, and what the admin can do about players."""

import pytest

from tests.helpers import ADMIN, problem, together

TOKENS = "/players/me/tokens"


def another_device(api, player):
    made = api.post(TOKENS, headers=player)
    assert (made.status_code, list(made.json())) == (201, ["token", "expires_at"])
    return {"Authorization": f"Bearer {made.json()['token']}"}


def test_another_device_plays_on_until_it_is_signed_out_on_every_server(api, twin):
    phone = api.new_player()
    laptop, game = another_device(api, phone), api.new_game(phone)
    assert (
        twin.guess(game, "ABCD", laptop).status_code
        == twin.guess(game, "ABCD", phone).status_code
        == 201
    )
    assert [api.delete(TOKENS, headers=laptop).status_code for _ in range(2)] == [204, 204]
    for _ in range(3):
        problem(twin.guess(game, "ABCD", phone), 401, "invalid-token")
        problem(twin.get("/players/me", headers=phone), 401, "invalid-token")
    assert twin.guess(game, "BFEB", laptop).json()["attempt"] == 3


def test_a_player_has_at_most_twenty_tokens(api, twin):
    player = api.new_player()
    replies = together(24, lambda number: (api, twin)[number % 2].post(TOKENS, headers=player))
    assert sorted(reply.status_code for reply in replies) == [201] * 19 + [409] * 5
    problem(api.post(TOKENS, headers=player), 409, "too-many-tokens", "20")
    api.delete(TOKENS, headers=player)
    another_device(api, player)


def test_signing_out_revokes_the_calling_token_even_the_last(api, twin):
    phone = api.new_player()
    laptop, game = another_device(api, phone), api.new_game(phone)
    for device, tokens in [(phone, 2), (laptop, 1)]:
        assert api.get("/players/me", headers=device).json()["token_count"] == tokens
        assert api.delete(f"{TOKENS}/current", headers=device).status_code == 204
        problem(twin.guess(game, "ABCD", device), 401, "invalid-token")
        problem(api.delete(f"{TOKENS}/current", headers=device), 401, "invalid-token")
    assert api.reload(game) == game


def test_the_admin_gives_a_player_a_token_and_makes_room_at_the_limit(api, twin):
    player = api.new_player()
    path = f"/players/{api.id_of(player)}/tokens"
    replies = together(24, lambda number: (api, twin)[number % 2].post(path, headers=ADMIN))
    assert [reply.status_code for reply in replies] == [201] * 24
    found = {"Authorization": f"Bearer {api.post(path, headers=ADMIN).json()['token']}"}
    me = api.get("/players/me", headers=found).json()
    assert (me["id"], me["token_count"]) == (path.split("/")[2], 20)
    problem(api.post("/players/nobody/tokens", headers=ADMIN), 404, "not-found")


@pytest.mark.parametrize("other_asks", ["DELETE", "POST"])
def test_when_two_devices_race_to_revoke_tokens_only_one_keeps_its_token(api, twin, other_asks):
    def race(phone):
        devices = [phone, another_device(api, phone)]
        asks = [(api, "DELETE"), (twin, other_asks)]
        first, second = together(
            2, lambda n: asks[n][0].request(asks[n][1], TOKENS, headers=devices[n])
        )
        if second.status_code == 201:
            devices.append({"Authorization": f"Bearer {second.json()['token']}"})
        else:
            assert sorted([first.status_code, second.status_code]) == [204, 401]
        (left,) = (one for one in devices if api.get("/players/me", headers=one).is_success)
        return left

    device = api.new_player()
    for _ in range(15):
        device = race(device)


def test_the_admin_finds_players_by_a_part_of_their_name_in_any_case(own_api):
    names = ["Zoë", "ZOËLLE", "Привет", "100%", "a_b", "axb", "O'Neil \\ Co", "İpek"]
    for name in names:
        own_api.new_player(name)

    def found(part):
        return [row["name"] for row in own_api.every_item("/players", ADMIN, limit=1, name=part)]

    assert found("") == names[::-1]
    assert found("oë") == found(" OE\u0308 ") == ["ZOËLLE", "Zoë"]
    for part, name in {"пРИ": 2, "%": 3, "_": 4, "'neil \\": 6, "İp": 7}.items():
        assert found(part) == [names[name]]
    problem(own_api.get("/players?name=a%00", headers=ADMIN), 422, "invalid-request", "control")


def test_the_admin_renames_a_player_everywhere(api):
    player = api.new_player("Rude")
    game = api.new_game(player, challenge=api.new_challenge(player))
    renamed = api.patch(f"/players/{game['player_id']}", content="name=Kind", headers=ADMIN).json()
    assert (list(renamed), renamed["name"]) == (["id", "name", "created_at"], "Kind")
    assert api.get("/players?limit=1", headers=ADMIN).json()["items"] == [renamed]
    assert api.every_item(f"/challenges/{game['challenge']}/standings")[0]["name"] == "Kind"
    assert renamed in api.every_item("/players", ADMIN, name="kind")
    assert renamed not in api.every_item("/players", ADMIN, name="rude")
    problem(api.patch("/players/x", content="name=A", headers=ADMIN), 404, "not-found")


def test_only_the_admin_lists_another_players_games(api):
    player, other = api.new_player(), api.new_player()
    game, _ = api.new_game(player), api.new_game(other)
    for caller, ids in [(ADMIN, [game["id"]]), (player, [game["id"]]), (other, [])]:
        listed = api.every_item("/games", caller, player_id=game["player_id"])
        assert [one["id"] for one in listed] == ids
