"""Group commit, on real databases, with batches that no client could line up from outside."""

import asyncio

import pytest

from mastermind_api.model.errors import GameNotFound, Unavailable
from mastermind_api.model.records import StoredGame
from mastermind_api.storage import migration, writer
from mastermind_api.storage.batch import Needs
from mastermind_api.storage.engines import parse_url
from mastermind_core import Game, Rules
from tests.helpers import sql


def in_one_batch(database_url, jobs, needs=Needs()):  # noqa: B008
    async def run():
        subject = writer.Writer(parse_url(database_url))

        async def submit(job):
            return await subject.submit(job, needs)

        try:
            return await asyncio.gather(*map(submit, jobs), return_exceptions=True)
        finally:
            await subject.close()

    migration.migrate(parse_url(database_url))
    return asyncio.run(run())


def new_game():
    return StoredGame.new(Game.start(Rules(), "BFEB"), None, code_chosen=True)


def add(batch):
    batch.add(new_game())
    return batch


def test_jobs_that_wait_together_share_a_commit(database_url):
    assert len(set(in_one_batch(database_url, [add] * 20))) == 1
    assert sql(database_url, "SELECT count(*) FROM games") == [(20,)]


def refuse(_):
    raise GameNotFound


def crash(batch):
    add(batch)
    raise ZeroDivisionError


def break_a_constraint(batch):
    batch.add(new_game()._replace(player_id="nobody"))


@pytest.mark.parametrize("bad", [refuse, crash, break_a_constraint])
def test_one_failing_job_spares_the_others(database_url, bad):
    outcomes = in_one_batch(database_url, [add] * 5 + [bad] + [add] * 5)
    assert [n for n, outcome in enumerate(outcomes) if isinstance(outcome, Exception)] == [5]
    assert sql(database_url, "SELECT count(*) FROM games") == [(10,)]


def test_a_job_sees_the_jobs_before_it(database_url):
    stored = new_game()
    in_one_batch(database_url, [lambda batch: batch.add(stored)])

    def guess(batch):
        if (current := batch.game(stored.id)) is None:
            return "gone"
        batch.save(current.after(current.game.play("AAAA")))
        return len(current.game.turns)

    jobs = [
        guess,
        guess,
        lambda b: bool(b.flush()),
        guess,
        lambda b: b.delete_games([stored.id]),
        guess,
    ]
    assert in_one_batch(database_url, jobs, Needs(stored.id)) == [0, 1, True, 2, None, "gone"]


def test_a_full_queue_refuses_the_excess(database_url, monkeypatch):
    monkeypatch.setattr(writer, "MAX_WAITING", 10)
    outcomes = in_one_batch(database_url, [add] * 13)
    assert [isinstance(outcome, Unavailable) for outcome in outcomes] == [False] * 10 + [True] * 3
    assert sql(database_url, "SELECT count(*) FROM games") == [(10,)]
