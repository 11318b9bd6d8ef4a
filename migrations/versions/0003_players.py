"""Players, challenges with their winners, and watch ids."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003_players"
down_revision = "0002_kept_replies"


def upgrade() -> None:
    _create_players_and_challenges()
    _extend_games()
    _create_winners()
    with op.batch_alter_table("kept_replies") as replies:
        replies.add_column(sa.Column("player_id", sa.String))
        replies.create_foreign_key(
            "fk_kept_replies_player_id", "players", ["player_id"], ["id"], ondelete="CASCADE"
        )
    _index_where_set("player_id", "kept_replies", ["player_id"])


def _create_players_and_challenges() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("token_hash", sa.String, nullable=False, unique=True),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "challenges",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("code_size", sa.Integer, nullable=False),
        sa.Column("nb_colors", sa.Integer, nullable=False),
        sa.Column("max_attempts", sa.Integer),
        sa.Column("allow_repeats", sa.Boolean, nullable=False),
        sa.Column("hard_mode", sa.Boolean, nullable=False),
        sa.Column("code", sa.String, nullable=False),
        sa.Column(
            "chosen_by", sa.String, sa.ForeignKey("players.id", ondelete="SET NULL"), index=True
        ),
        sa.Column("created_at", sa.BigInteger, nullable=False),
    )


def _extend_games() -> None:
    for name in ("watch_id", "player_id", "challenge_id"):
        op.add_column("games", sa.Column(name, sa.String))
    op.add_column("games", sa.Column("code_chosen", sa.Boolean))
    connection = op.get_bind()
    fill = sa.text("UPDATE games SET watch_id = :watch_id, code_chosen = :no WHERE number = :row")
    for number in connection.scalars(sa.text("SELECT number FROM games")).all():
        connection.execute(fill, {"watch_id": secrets.token_hex(16), "no": False, "row": number})
    with op.batch_alter_table("games") as games:
        games.alter_column("watch_id", nullable=False)
        games.alter_column("code_chosen", nullable=False)
        games.create_unique_constraint("uq_games_watch_id", ["watch_id"])
        games.create_foreign_key(
            "fk_games_player_id", "players", ["player_id"], ["id"], ondelete="CASCADE"
        )
        games.create_foreign_key("fk_games_challenge_id", "challenges", ["challenge_id"], ["id"])
    op.create_index(None, "games", ["created_at"])
    op.create_index(None, "games", ["status", "created_at"])
    _index_where_set("player_id", "games", ["player_id", "created_at"])
    _index_where_set("player_id", "games", ["player_id", "status", "created_at"])
    _index_where_set("challenge_id", "games", ["challenge_id", "created_at"])
    _index_where_set("challenge_id", "games", ["player_id", "challenge_id"], unique=True)


def _create_winners() -> None:
    op.create_table(
        "winners",
        sa.Column(
            "game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("challenge_id", sa.String, nullable=False),
        sa.Column("player_id", sa.String, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("milliseconds", sa.BigInteger, nullable=False),
        sa.Column("won_at", sa.BigInteger, nullable=False),
    )
    op.create_index(None, "winners", ["player_id", "challenge_id"], unique=True)
    ranking = ["challenge_id", "attempts", "milliseconds", "won_at", "player_id"]
    op.create_index("ix_winners_ranking", "winners", ranking)


def _index_where_set(column: str, table: str, columns: list[str], unique: bool = False) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(None, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)
