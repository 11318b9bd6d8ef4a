"""A seeded state machine: bursts of moves on two servers at once, and what must hold after each."""

import random
from collections import Counter, defaultdict

from bench import invariants
from tests.helpers import ADMIN, ADMIN_TOKEN, serving, together

BOARD = {"code_size": 1, "nb_colors": 3, "max_attempts": 2}


class Machine:
    def __init__(self, apis, chance, reopens):
        """`reopens` is how often a contest that closes is reopened, from 0 to 1."""
        self.reopens = reopens
        self.apis, self.api, self.chance = apis, apis[0], chance
        self.players = [self.api.new_player() for _ in range(4)]
        self.host, self.seen = self.api.new_player(), Counter()
        self.results = {}
        self.new_contest()

    def burst(self, *requests):
        """Each is a method, a path, a body and a caller. They go to the servers in turns."""

        def send(number):
            method, path, body, caller = requests[number]
            return self.apis[number % 2].request(method, path, json=body, headers=caller)

        replies = together(len(requests), send) if requests else []
        assert all(reply.status_code < 500 for reply in replies), [r.text for r in replies]
        self.seen.update(r.json()["error"] for r in replies if r.is_error)
        return replies

    def guesses(self):
        return [
            ("POST", f"/games/{game['id']}/{move}", body, player)
            for player in self.players
            for game in self.api.get("/games?status=in_progress&limit=3", headers=player).json()[
                "items"
            ]
            for move, body in self.chance.sample(
                [("resign", {}), *(("guesses", {"guess": color}) for color in "ABCABC")], 2
            )
        ]

    def joins(self):
        return [
            ("POST", "/games", {"challenge": self.contest, "round": round}, player)
            for player in self.players
            for round in [self.chance.randint(1, 6)] * 2 + [self.chance.randint(1, 6)]
        ]

    def amid_play(self, request):
        requests = self.guesses() + self.joins()
        requests.insert(place := self.chance.randrange(len(requests)), request)
        return self.burst(*requests)[place]

    # Steps.

    def new_contest(self):
        same_codes = self.chance.random() < 0.5
        self.contest = self.api.new_challenge(self.host, rounds=6, same_codes=same_codes, **BOARD)
        self.path, self.removed, self.entered = f"/challenges/{self.contest}", set(), set()

    def join(self):
        games = defaultdict(list)
        for reply in self.burst(*self.joins()):
            if reply.is_success:
                games[reply.json()["player_id"], reply.json()["round"]].append(reply)
        for replies in games.values():
            assert len({reply.json()["id"] for reply in replies}) == 1
            assert [reply.status_code for reply in replies].count(201) <= 1

    def play(self):
        self.burst(*self.guesses())

    def give_up(self):
        for player in self.players:
            for game in self.api.every_item("/games", player, status="in_progress"):
                self.api.resign(game, player)

    def close(self):
        assert self.amid_play(("PATCH", self.path, {"closed": True}, self.host)).json()["closed"]
        final = self.api.every_item(f"{self.path}/standings")
        self.burst(*self.guesses(), *self.joins())
        assert self.api.every_item(f"{self.path}/standings") == final
        self.check_standings()
        if self.chance.random() < 1 - self.reopens:
            return self.new_contest()
        assert self.amid_play(("PATCH", self.path, {"closed": False}, ADMIN)).is_success
        self.seen["reopening"] += 1
        return None

    def remove(self):
        self.removed.add(player_id := self.api.id_of(self.chance.choice(self.players)))
        assert self.amid_play(
            ("DELETE", f"{self.path}/players/{player_id}", None, self.host)
        ).is_success
        self.burst(*self.joins())
        if self.chance.random() < 0.7:
            self.removed.remove(player_id)
            self.entered.add(player_id)
            assert self.amid_play(
                ("PUT", f"{self.path}/players/{player_id}", None, ADMIN)
            ).is_success

    def enter(self):
        player = self.chance.choice(self.players)
        if self.amid_play(("PUT", f"{self.path}/players/me", None, player)).is_success:
            self.entered.add(self.api.id_of(player))

    def delete_a_game(self):
        for game in self.api.get("/games?limit=1", headers=ADMIN).json()["items"]:
            assert self.amid_play(("DELETE", f"/games/{game['id']}", None, ADMIN)).is_success

    def erase(self):
        self.entered.discard(self.api.id_of(self.players[0]))
        assert self.amid_play(("DELETE", "/players/me", None, self.players[0])).is_success
        self.players = [*self.players[1:], self.api.new_player()]

    def invite(self):
        maker, *others = self.chance.sample(self.players, 4)
        path = self.api.post("/duels", json=BOARD, headers=maker).headers["location"]
        replies = self.burst(*(("POST", f"{path}/join", None, other) for other in others * 2))
        assert sorted(reply.status_code for reply in replies) == [200] * 2 + [409] * 4
        assert len({reply.text for reply in replies if reply.is_success}) == 1

    def rematch(self):
        by_id = {self.api.id_of(player): player for player in self.players}
        for duel in self.api.every_item("/duels", self.chance.choice(self.players)):
            two = [by_id.get(seat["player_id"]) for seat in duel["players"]]
            if duel["status"] == "finished" and all(two) and not duel["rematch_id"]:
                path = f"/duels/{duel['id']}/rematch"
                replies = self.burst(*(("POST", path, None, player) for player in two * 2))
                (following,) = {reply.json()["id"] for reply in replies}
                assert self.api.get(f"/duels/{following}").json()["status"] == "in_progress"
                self.seen["rematch"] += 1

    # After every step.

    def check_standings(self):
        counted = defaultdict(lambda: [0, 0, 0], {id: [0, 0, 0] for id in self.entered})
        for game in self.api.every_item(f"{self.path}/games", self.host):
            for at, added in enumerate(
                [1, *[(game["status"] == "won") * n for n in (1, game["attempts"])]]
            ):
                counted[game["player_id"]][at] += added
        ranked = {id: totals for id, totals in counted.items() if id not in self.removed}
        merits = [(won, -attempts) for _, won, attempts in ranked.values()]
        assert {
            row["player_id"]: [row["rank"], row["started"], row["won"], row["attempts"]]
            for row in self.api.every_item(f"{self.path}/standings", limit=3)
        } == {
            id: [1 + sum(merit > (totals[1], -totals[2]) for merit in merits), *totals]
            for id, totals in ranked.items()
        }

    def check_results_stay(self):
        for duel in self.api.every_item("/duels", self.players[0]):
            result = duel["status"], duel["winner"], [seat["wins"] for seat in duel["players"]]
            if duel["status"] == "finished" or duel["id"] in self.results:
                assert self.results.setdefault(duel["id"], result) == result


def test_no_race_breaks_a_contest_or_a_duel(database_url, effort):
    with (
        serving(database_url, admin_token=ADMIN_TOKEN) as (server, one),
        serving(database_url, admin_token=ADMIN_TOKEN) as (other_server, other),
    ):
        machine = Machine([one, other], chance := random.Random(1), effort(1, 0.7))
        weights = {"join": 4, "play": 6, "invite": 3, "rematch": 3, "close": 3}
        weights |= {"remove": 2, "enter": 1, "delete_a_game": 1, "erase": 1}
        sample = ["invite", "play", "give_up", "rematch", "join", "remove", "close"]
        for step in effort(sample, chance.choices(list(weights), list(weights.values()), k=45)):
            getattr(machine, step)()
            machine.check_standings()
            machine.check_results_stay()
            assert invariants.broken_rules(database_url) == [], step
        assert "ERROR" not in server.log + other_server.log
    assert {"challenge-closed", "removed-from-challenge", "rematch", "reopening"} <= set(
        machine.seen
    )
