"""`backup` and `copy`. tests/releases tries them on older schemas."""

import pytest

from mastermind_api.db.tables import metadata
from tests.helpers import failure, keyed, mastermind, on_a_terminal, sql
from tests.in_process import LocalApi


def fill_every_table(api):
    player = api.new_player("Zoë 李")
    game = api.new_game(
        player, challenge=api.new_challenge(api.new_player(), code="BFEB", colors="BE🔴F")
    )
    api.guess(game, "BFEB", keyed(1, player))
    api.post("/duels", json={"code": "CAFE"}, headers=keyed(1, player)).raise_for_status()
    api.new_duel(api.new_player(), api.new_player())
    api.new_group(player, api.new_user(player, "U1"))
    api.new_challenge(player, name="Klasse 7ä", rounds=3, closes_at="2999-01-01T00:00:00Z")
    return api.reload(game), player


def contents(url):
    def rows(table):
        return sql(url, f"SELECT {', '.join(table.c.keys())} FROM {table.name}")

    return {table.name: set(map(tuple, rows(table))) for table in metadata.sorted_tables}


def test_a_backup_made_while_serving_is_whole_and_can_be_served(database_url, tmp_path):
    file = tmp_path / "backup.db"
    with LocalApi(database_url) as api:
        game, player = fill_every_table(api)
        assert mastermind("backup", file, database_url=database_url).returncode == 0
    assert (list(tmp_path.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)
    assert contents(f"sqlite:///{file}") == contents(database_url)
    with LocalApi(f"sqlite:///{file}") as api:
        assert api.get("/games", headers=player).json()["items"][0]["id"] == game["id"]


def test_a_backup_overwrites_nothing(shared_server, tmp_path):
    (file := tmp_path / "precious").write_text("precious")
    url = shared_server("sqlite").database_url
    assert "already exists" in failure(mastermind("backup", file, database_url=url))
    assert "No such file" in failure(mastermind("backup", tmp_path / "no/where", database_url=url))
    assert file.read_text() == "precious"


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_a_copy_holds_every_row_and_play_goes_on(new_database, source, target):
    source, target = new_database(source), new_database(target, empty=True)
    with LocalApi(source) as api:
        game, player = fill_every_table(api)
    copied = on_a_terminal("copy", target, database_url=source)
    assert "3 games" in copied.stdout
    assert "guesses" in copied.stderr  # The progress bars.
    assert all(contents(source).values())
    assert contents(target) == contents(source)
    assert "not empty" in mastermind("copy", target, database_url=source).stderr
    assert contents(target) == contents(source)
    with LocalApi(target) as api:
        assert api.guess(game, "BFEB", keyed(1, player)).headers["idempotent-replayed"]
        assert api.play(api.new_game(), "ABCD")["attempts"] == 1


@pytest.mark.parametrize(
    "command", ["backup {}/b.db", "copy sqlite:///{}/c.db", "prune --older-than 1"]
)
def test_a_mistyped_database_is_not_created(tmp_path, command):
    result = mastermind(
        *command.format(tmp_path).split(), database_url=f"sqlite:///{tmp_path}/a.db"
    )
    assert "There is no database" in failure(result)
    assert list(tmp_path.iterdir()) == []
