"""Every list with every filter, on a database and on one with ten times its data."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, product
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from bench import seed
from bench.load import compare_times, databases
from mastermind_api.db import migration, tables
from mastermind_api.db.engine import connect
from mastermind_api.db.repository import new_id
from mastermind_api.db.urls import parse_url
from mastermind_api.db.values import rules_to_row
from mastermind_core import Rules
from tests.harness.server import Server

ADMIN_TOKEN = "the-benchmark-admin-token"
_PAGE = 5  # Every list fills such a page at any size, so that only finding its rows can differ.

Row = dict[str, Any]


class Asked(NamedTuple):
    path: str
    token: str


def run(folder: Path) -> None:
    with ExitStack() as running:
        for name, new_database in databases(running, folder).items():
            print(name)
            small, large = (_served(running, new_database(), entrants) for entrants in (300, 3000))
            for what in small:
                compare_times(what, small[what], large[what], most=2)


def _served(running: ExitStack, url: str, entrants: int) -> dict[str, tuple[str, str]]:
    lists = fill(url, entrants, rounds=100, statistics="fresh")
    server = running.enter_context(Server(url, admin_token=ADMIN_TOKEN))
    lists["admin /players, a name that nobody has"] = Asked("/players?name=x", ADMIN_TOKEN)
    return {what: (server.url + path, token) for what, (path, token) in lists.items()}


def fill(url: str, entrants: int, rounds: int, statistics: str) -> dict[str, Asked]:
    """Stores one player's rows beneath many newer ones, and gives the lists to ask for.

    PostgreSQL's `statistics` are "fresh", "stale" (from before the contest) or "none".
    """
    migration.migrate(parse_url(url))
    players = seed.new_players(url, entrants)
    (me, token), contest, ids = players[0], new_id(), [player_id for player_id, _ in players]
    rows, size = _Rows(), entrants * rounds
    # Many, since among 1,000 challenges PostgreSQL rightly finds a scan cheaper than ten lookups.
    others = [rows.challenge(new_id(), host) for host in [me] * 10 + ids * 8]
    earlier = [
        (tables.challenges, others),
        (tables.duels, [rows.duel(maker) for maker in [me] * 10 + ids * 5]),
        (tables.games, [rows.game(ids[1], "won", other["id"], 1) for other in others]),
        (tables.games, [rows.game(me, "in_progress") for _ in range(10)]),
    ]
    played = [
        rows.game(player, "lost" if player == me and round % 2 else "won", contest, round)
        for player, round in product(ids, range(1, rounds + 1))
    ]
    later = [
        (tables.challenges, [rows.challenge(contest, me) | {"rounds": rounds}]),
        (tables.entrants, [rows.entrant(contest, player) for player in ids]),
        # Ten fewer are removed, and `me` enters ten more contests, so there are two rows a player.
        (tables.entrants, [rows.entrant(others[0]["id"], id, removed=True) for id in ids[10:]]),
        (tables.entrants, [rows.entrant(other["id"], me) for other in others[1:11]]),
        (tables.games, played),
        (tables.games, [rows.game(me, status) for status in ["won", "lost"] * (size // 8)]),
    ]
    with connect(parse_url(url), writes=True) as connection, connection.begin():
        is_postgresql = connection.dialect.name == "postgresql"
        for name in tables.metadata.tables if is_postgresql else ():
            connection.exec_driver_sql(f"ALTER TABLE {name} SET (autovacuum_enabled = false)")
        for batches, analysed_for in ((earlier, "stale"), (later, "fresh")):
            for table, batch in batches:
                connection.execute(table.insert(), batch)
            if is_postgresql and statistics == analysed_for:
                connection.exec_driver_sql("ANALYZE")
    return dict(_lists(contest, others[0]["id"], me, token))


def _lists(contest: str, emptied: str, me: str, token: str) -> Iterator[tuple[str, Asked]]:
    def asked(path: str, caller: str, **filters: str | None) -> tuple[str, Asked]:
        query = {name: value for name, value in filters.items() if value}
        shown = (f"status={value}" if name == "status" else name for name, value in query.items())
        what = f"{caller} {re.sub('[0-9a-f]{32}', 'ID', path)} {' '.join(shown)}".strip()
        sent = token if caller == "player" else ADMIN_TOKEN
        return what, Asked(f"{path}?{urlencode(query | {'limit': _PAGE})}", sent)

    for status, challenge in product([None, "won", "lost"], [None, contest]):
        yield asked("/games", "player", status=status, challenge=challenge)
        for player_id in (None, me):
            yield asked("/games", "admin", status=status, challenge=challenge, player_id=player_id)
    for caller in ("player", "admin"):
        yield asked("/games", caller, status="in_progress")
        yield asked("/challenges", caller)
    for player_id in (None, me):
        yield asked(f"/challenges/{contest}/games", "player", player_id=player_id)
    for ranking in ("standings", "leaderboard"):
        yield asked(f"/challenges/{contest}/{ranking}", "player")
    yield asked(f"/challenges/{emptied}/removed", "player")
    yield asked("/challenges", "player", entered="true")
    yield asked("/duels", "player")
    yield asked("/players", "admin")


class _Rows:
    """Each is newer than the last. They hold only what a list needs, so games have no guesses."""

    def __init__(self) -> None:
        self._times, self._rules = count(), dict(rules_to_row(Rules()))

    def challenge(self, id: str, host_id: str) -> Row:
        return self._new(id=id, code=seed.CODE, host_id=host_id)

    def duel(self, maker_id: str) -> Row:
        return self._new(status="waiting", version=1, maker_id=maker_id, maker_wins=0, guest_wins=0)

    def game(
        self, player_id: str, status: str, challenge_id: str | None = None, round: int | None = None
    ) -> Row:
        progress = {"attempts": 0, "hints_used": 0, "version": 1, "updated_at": 0, "status": status}
        secret = {"code": seed.CODE, "salt": "", "code_chosen": False, "watch_id": new_id()}
        place = {"player_id": player_id, "challenge_id": challenge_id, "round": round}
        return self._new(**progress, **secret, **place)

    def entrant(self, challenge_id: str, player_id: str, removed: bool = False) -> Row:
        results = ("won_at", "started", "played", "won", "attempts", "milliseconds", "standing")
        return dict.fromkeys(results, next(self._times)) | {
            "id": f"{challenge_id}:{player_id}",
            "challenge_id": challenge_id,
            "player_id": player_id,
            "chose_codes": False,
            "removed": removed,
        }

    def _new(self, **columns: object) -> Row:
        return {"id": new_id(), "created_at": next(self._times), **self._rules, **columns}
