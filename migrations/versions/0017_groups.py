"""Groups and their members, a bot's users, and the points of each daily that ended in time."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0017_groups"
down_revision = "0016_entrants_names"

_ID = sa.String().with_variant(sa.String(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", _ID, nullable=False),
        sa.Column("bot_id", _ID, nullable=False),
        sa.Column("external_id", sa.String, nullable=False),
        sa.Column("player_id", _ID, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        sa.UniqueConstraint("player_id", name="uq_users_player_id"),
        _reference("users", "bot_id", "players", "CASCADE"),
        _reference("users", "player_id", "players", "CASCADE"),
    )
    op.create_table(
        "player_groups",
        sa.Column("id", _ID, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("owner_id", _ID, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("external_id", sa.String),
        sa.Column("joinable", sa.Boolean, nullable=False),
        sa.Column("member_count", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False, server_default="1"),
        sa.PrimaryKeyConstraint("id", name="pk_player_groups"),
        _reference("player_groups", "owner_id", "players"),
    )
    op.create_table(
        "members",
        sa.Column("id", _ID, nullable=False),
        sa.Column("group_id", _ID, nullable=False),
        sa.Column("player_id", _ID, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
        _reference("members", "group_id", "player_groups", "CASCADE"),
        _reference("members", "player_id", "players"),
    )
    _index("users", "bot_id", "created_at")
    _index("player_groups", "created_at")
    _index("player_groups", "owner_id", "created_at")
    _index("player_groups", "owner_id", "external_id", unique=True)
    _index("members", "player_id")
    _index("members", "group_id", "joined_at", "player_id")
    op.add_column("entrants", sa.Column("points", sa.Integer))
    _give_points()
    has_points = sa.text("points IS NOT NULL")
    op.create_index(
        "ix_entrants_player_id_challenge_id_points",
        "entrants",
        ["player_id", "challenge_id", "points"],
        sqlite_where=has_points,
        postgresql_where=has_points,
    )


def _reference(
    table: str, column: str, target: str, on_delete: str | None = None
) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=name, ondelete=on_delete)


def _index(table: str, *columns: str, unique: bool = False) -> None:
    op.create_index("_".join(["ix", table, *columns]), table, columns, unique=unique)


def _give_points() -> None:
    connection = op.get_bind()
    give = sa.text("""
        UPDATE entrants SET points = (
            SELECT CASE WHEN games.updated_at >= :end THEN NULL
                WHEN games.status = 'won' THEN 11 - games.attempts ELSE 0 END
            FROM games
            WHERE games.challenge_id = entrants.challenge_id
                AND games.player_id = entrants.player_id
        )
        WHERE challenge_id = :id AND played > 0
    """)
    dailies = sa.text("SELECT id FROM challenges WHERE id LIKE 'daily-%'")
    for id in connection.scalars(dailies).all():
        in_the_last_zone = datetime.fromisoformat(f"{id.removeprefix('daily-')}T00:00-12:00")
        end = int((in_the_last_zone + timedelta(days=1)).timestamp()) * 1_000_000
        connection.execute(give, {"id": id, "end": end})
