"""A stream shows what a GET shows: every kind of stream, after every kind of change."""

import threading
from contextlib import suppress

import httpx
import pytest

from tests.harness.server import wait_for
from tests.helpers import ADMIN, events

pytestmark = pytest.mark.any_database


class Follower:
    """Reads a stream on a thread, and keeps its latest state."""

    def __init__(self, api, path, event_name, get_path):
        self._api, self._stream, self._get_path = api, (path, event_name), get_path
        self.latest, self.has_ended = None, False
        threading.Thread(target=self._read, daemon=True).start()
        self.check()

    def _read(self):
        with suppress(httpx.TransportError), events(self._api, *self._stream) as stream:
            for _, self.latest in stream:
                pass
            self.has_ended = True

    def check(self):
        """A new stream must start at the present state, and the open one must reach it."""
        present = self._api.get(self._get_path)
        if present.status_code == 404:
            wait_for(lambda: self.has_ended, 20)
            return
        with events(self._api, *self._stream) as new:
            assert next(new)[1] == present.json()
        wait_for(lambda: self.has_ended or self.latest == present.json(), 20)


def follow_game(api, game):
    paths = f"/games/{game['id']}", f"/watch/{api.reload(game)['watch_id']}"
    return [Follower(api, path, "game", path) for path in paths]


def check_after_each(followers, *changes):
    """The last change must end every stream, and no earlier one may."""
    for change in changes:
        assert not any(follower.has_ended for follower in followers)
        change().raise_for_status()
        for follower in followers:
            follower.check()
    wait_for(lambda: all(follower.has_ended for follower in followers), 20)


def renames(api, player):
    return [
        lambda: api.patch("/players/me", json={"name": "Own choice"}, headers=player),
        lambda: api.patch(f"/players/{api.id_of(player)}", json={"name": "Ω"}, headers=ADMIN),
    ]


@pytest.mark.parametrize("ending", ["win", "resign", "delete", "erase"])
def test_a_games_streams_match_its_get(served_api, ending):
    api, player = served_api, served_api.new_player()
    game = api.new_game(player)
    path, followers = f"/games/{game['id']}", follow_game(api, game)
    check_after_each(
        followers,
        lambda: api.guess(game, "ABCD", player),
        lambda: api.post(f"{path}/hints", headers=player),
        *renames(api, player),
        {
            "win": lambda: api.guess(game, "BFEB", player),
            "resign": lambda: api.post(f"{path}/resign", headers=player),
            "delete": lambda: api.delete(path, headers=player),
            "erase": lambda: api.delete("/players/me", headers=player),
        }[ending],
    )
    if ending in ("win", "resign"):
        assert [follower.latest["code"] for follower in followers] == ["BFEB", "BFEB"]


def test_a_duels_stream_matches_its_get(served_api):
    api, ada, bo = served_api, served_api.new_player("Ada"), served_api.new_player("Bo")
    path = api.post("/duels", json={"code": "BFEB"}, headers=ada).headers["location"]
    follower = Follower(api, path, "duel", path)
    check_after_each(
        [follower],
        renames(api, ada)[0],
        lambda: api.post(f"{path}/join", json={"code": "CAFE"}, headers=bo),
        *renames(api, bo),
        lambda: api.guess(api.side(path, bo), "AAAA", bo),
        lambda: api.guess(api.side(path, ada), "CAFE", ada),
        lambda: api.post(f"/games/{api.side(path, bo)['id']}/resign", headers=bo),
        lambda: api.delete(f"/games/{api.side(path, ada)['id']}", headers=ADMIN),
        renames(api, ada)[1],
        lambda: api.post(f"{path}/rematch", headers=ada),
    )
    assert follower.latest == api.get(path).json()

    offer = f"/duels/{follower.latest['rematch_id']}"
    check_after_each(
        [Follower(api, offer, "duel", offer)],
        renames(api, bo)[0],
        lambda: api.delete(offer, headers=ada),
    )
    follower = Follower(api, path, "duel", path)
    api.delete("/players/me", headers=bo).raise_for_status()
    follower.check()
    assert [seat["name"] for seat in follower.latest["players"]] == ["Ω", None]


def test_the_stream_of_standings_matches_their_get(served_api):
    api, (host, ada, bo, cy) = served_api, (served_api.new_player() for _ in range(4))
    contest = api.new_challenge(host, code="BFEB")
    path, hers, _ = (
        f"/challenges/{contest}",
        *(api.new_game(p, challenge=contest) for p in (ada, bo)),
    )
    follower = Follower(api, path, "standings", f"{path}/standings")
    check_after_each(
        [follower],
        lambda: api.post("/games", json={"challenge": contest}, headers=cy),
        lambda: api.guess(hers, "BFEB", ada),
        *renames(api, bo),
        lambda: api.patch(path, json={"name": "7b", "joinable": False}, headers=host),
        lambda: api.delete(f"/games/{hers['id']}", headers=ADMIN),
        lambda: api.delete(f"{path}/players/{api.id_of(cy)}", headers=host),
        lambda: api.delete("/players/me", headers=bo),
        lambda: api.patch(path, json={"closed": True}, headers=host),
    )
    assert follower.latest == api.get(f"{path}/standings").json()
