"""On PostgreSQL, ids sort by their bytes, whatever the database's locale."""

from alembic import op

revision = "0007_id_collation"
down_revision = "0006_tokens"

_IDS = {
    "players": "id",
    "tokens": "player_id",
    "challenges": "id chosen_by host_id",
    "entrants": "id challenge_id player_id",
    "duels": "id previous_id rematch_id maker_id maker_game_id guest_id guest_game_id",
    "games": "id watch_id player_id challenge_id duel_id",
    "kept_replies": "game_id player_id subject_id",
}


def upgrade() -> None:
    if op.get_bind().dialect.name != "postgresql":
        return
    for table, columns in _IDS.items():
        changes = (f'ALTER {column} TYPE varchar COLLATE "C"' for column in columns.split())
        op.execute(f"ALTER TABLE {table} {', '.join(changes)}")
        # The change drops the columns' statistics. An empty table is best left without any.
        if op.get_bind().exec_driver_sql(f"SELECT EXISTS (SELECT FROM {table})").scalar():
            op.execute(f"ANALYZE {table}")
