"""Units of work and their shared commits, with batches that no client could line up."""

import asyncio
import threading

import pytest

from mastermind_api import clock
from mastermind_api.challenges.store import StoredChallenge
from mastermind_api.db import migration
from mastermind_api.db.repository import Misuse, new_id
from mastermind_api.db.urls import parse_url
from mastermind_api.errors import GameNotFound, Unavailable
from mastermind_api.games.store import StoredGame
from mastermind_api.metrics import Metrics
from mastermind_api.players.store import Player
from mastermind_api.service import writer
from mastermind_api.service.reader import Reader
from mastermind_api.service.unit import Expected
from mastermind_core import Game, Rules
from mastermind_core.challenges import Challenge
from mastermind_core.kinds import Kind
from tests.helpers import sql
from tests.in_process import GUARD


@pytest.fixture
def with_writer(database_url):
    """Runs a coroutine function, and gives it a function that submits a job."""
    migration.migrate(parse_url(database_url))

    async def run(scenario):
        subject = writer.Writer(parse_url(database_url), GUARD, clock.now, Metrics())

        async def submit(job):
            return await subject.submit(job, Expected(), lambda _: None)

        try:
            return await scenario(submit)
        finally:
            await subject.close()

    return lambda scenario: asyncio.run(run(scenario))


@pytest.fixture
def in_one_batch(with_writer):
    def run(*jobs):
        return with_writer(
            lambda submit: asyncio.gather(*map(submit, jobs), return_exceptions=True)
        )

    return run


def new_game(player_id=None):
    return StoredGame.new(Game.start(Rules(), "BFEB"), Kind(), player_id, 1)


def add(unit):
    unit.games.add(new_game())
    return unit.games


def play(unit, game_id):
    stored = unit.games.get(game_id)
    unit.games.save(stored.after(stored.game.play("AAAA"), unit.now))
    return len(stored.game.turns)


def count(database_url, table):
    return sql(database_url, f"SELECT count(*) FROM {table}")[0][0]


def test_jobs_that_wait_together_share_a_commit(in_one_batch, database_url):
    assert len(set(in_one_batch(*[add] * 20))) == 1
    assert count(database_url, "games") == 20


def crash(unit):
    add(unit)
    raise ZeroDivisionError


def break_a_constraint(unit):
    unit.games.add(new_game(player_id="nobody"))


@pytest.mark.parametrize("bad", [crash, break_a_constraint])
def test_one_failing_job_spares_the_others(in_one_batch, database_url, bad):
    outcomes = in_one_batch(*[add] * 5, bad, *[add] * 5)
    assert [n for n, outcome in enumerate(outcomes) if isinstance(outcome, Exception)] == [5]
    assert count(database_url, "games") == 10


def test_a_job_that_raises_has_all_its_changes_undone(in_one_batch, database_url):
    played, deleted, player = new_game(), new_game(), Player(new_id(), "Ada", 1, 1)
    in_one_batch(lambda unit: [unit.games.add(played), unit.games.add(deleted)])

    def change_and_refuse(unit):
        add(unit)
        play(unit, played.id)
        unit.games.delete(unit.games.get(deleted.id))
        unit.players.add(player)
        unit.challenges.add(StoredChallenge(Challenge("c", Rules(), "BFEB"), 1))
        raise GameNotFound

    def look(unit):
        return (
            bool(unit.games.get(deleted.id)),
            unit.players.get(player.id),
            unit.challenges.get("c"),
        )

    def guess(unit):
        return play(unit, played.id)

    first, refusal, second, seen = in_one_batch(guess, change_and_refuse, guess, look)
    assert (first, type(refusal), second, seen) == (0, GameNotFound, 1, (True, None, None))
    tables = ("games", "guesses", "players", "challenges")
    assert [count(database_url, table) for table in tables] == [2, 2, 0, 0]


def test_a_job_can_load_any_game_and_sees_the_changes_of_earlier_jobs(in_one_batch, database_url):
    old, new = new_game(), new_game()
    in_one_batch(lambda unit: unit.games.add(old))
    assert in_one_batch(
        lambda unit: unit.games.add(new),
        lambda unit: (play(unit, old.id), play(unit, new.id), play(unit, new.id)),
        lambda unit: unit.games.delete(unit.games.get(old.id)),
        lambda unit: unit.games.get(old.id),
    ) == [None, (0, 0, 1), None, None]
    stored = "SELECT id, attempt FROM games JOIN guesses ON game_number = number ORDER BY attempt"
    assert sql(database_url, stored) == [(new.id, 1), (new.id, 2)]


def save_twice(unit, stored):
    unit.games.add(stored)
    for _ in range(2):
        unit.games.save(stored.after(stored.game.play("AAAA"), 1))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda unit, stored: unit.games.save(stored.after(stored.game, 1)),
        lambda unit, stored: unit.games.delete(stored),
        lambda unit, stored: [unit.games.add(stored), unit.games.add(stored)],
        lambda unit, stored: [unit.games.add(stored), unit.games.write_changes()],
        save_twice,
    ],
    ids=["save unread", "delete unread", "add twice", "write early", "save a stale version"],
)
def test_misuse_raises_and_changes_nothing(in_one_batch, database_url, misuse):
    (outcome,) = in_one_batch(lambda unit: misuse(unit, new_game()))
    assert (type(outcome), count(database_url, "games")) == (Misuse, 0)


def test_a_repository_cannot_be_used_after_its_job(in_one_batch):
    (games,) = in_one_batch(add)
    with pytest.raises(Misuse):
        games.add(new_game())


def test_a_read_cannot_write(in_one_batch, database_url):
    async def delete_all():
        reader = Reader(parse_url(database_url), GUARD)
        try:
            await reader.read(
                lambda snapshot: snapshot.exec_driver_sql("DELETE FROM games"), lambda _: None
            )
        finally:
            await reader.close()

    in_one_batch(add)
    with pytest.raises(Unavailable):
        asyncio.run(delete_all())


def test_a_full_queue_refuses_the_excess(in_one_batch, database_url, monkeypatch):
    monkeypatch.setattr(writer, "MAX_WAITING", 10)
    outcomes = in_one_batch(*[add] * 13)
    assert [isinstance(outcome, Unavailable) for outcome in outcomes] == [False] * 10 + [True] * 3
    assert count(database_url, "games") == 10


def test_a_job_that_has_waited_too_long_never_runs(with_writer, database_url, monkeypatch):
    started, go_on = threading.Event(), threading.Event()

    async def scenario(submit):
        slow = asyncio.create_task(submit(lambda _: started.set() or go_on.wait(60)))
        await asyncio.to_thread(started.wait, 60)
        monkeypatch.setattr(writer, "QUEUE_SECONDS", 0.01)
        late = asyncio.create_task(submit(add))
        await asyncio.sleep(0.05)
        go_on.set()
        return await asyncio.gather(slow, late, return_exceptions=True)

    assert list(map(type, with_writer(scenario))) == [bool, Unavailable]
    assert count(database_url, "games") == 0
