"""Rounds, hosts and duels. Entrants, with their totals, take the place of winners."""

import sqlalchemy as sa
from alembic import op

revision = "0005_contests_and_duels"
down_revision = "0004_palettes"

# `standing` is as the core's `Entrant.standing` gives it for one round.
_COUNT_ENTRANTS = """
    INSERT INTO entrants (
        id, challenge_id, player_id, chose_codes, removed, won_at,
        started, played, won, attempts, milliseconds, standing
    ) SELECT
        games.challenge_id || ':' || games.player_id, games.challenge_id, games.player_id,
        code_chosen, false, won_at, 1,
        CASE status WHEN 'in_progress' THEN 0 ELSE 1 END,
        CASE status WHEN 'won' THEN 1 ELSE 0 END,
        CASE status WHEN 'won' THEN games.attempts ELSE 0 END,
        CASE status WHEN 'won' THEN (updated_at - created_at) / 1000 ELSE 0 END,
        CASE WHEN code_chosen THEN NULL
            WHEN status = 'won' THEN 999 * 1000001 + games.attempts
            ELSE 1000 * 1000001
        END
    FROM games LEFT JOIN winners ON game_id = games.id
    WHERE games.challenge_id IS NOT NULL
"""


def upgrade() -> None:
    _extend_challenges()
    _create_entrants()
    op.execute(_COUNT_ENTRANTS)
    op.drop_table("winners")
    _create_duels()
    _extend_games()
    op.add_column("kept_replies", sa.Column("subject_id", sa.String))
    _index_where_set("subject_id", None, "kept_replies", ["subject_id"])


def _extend_challenges() -> None:
    with op.batch_alter_table("challenges") as challenges:
        challenges.alter_column("code", nullable=True)
        for column in (
            sa.Column("rounds_key", sa.String),
            sa.Column("rounds", sa.Integer, nullable=False, server_default="1"),
            sa.Column("host_id", sa.String),
            sa.Column("name", sa.String),
            sa.Column("joinable", sa.Boolean, nullable=False, server_default=sa.true()),
            sa.Column("closes_at", sa.BigInteger),
            sa.Column("closed_by_hand", sa.Boolean, nullable=False, server_default=sa.false()),
            sa.Column("deleted", sa.Boolean, nullable=False, server_default=sa.false()),
        ):
            challenges.add_column(column)
        challenges.create_foreign_key(
            "fk_challenges_host_id", "players", ["host_id"], ["id"], ondelete="SET NULL"
        )
    op.execute("UPDATE challenges SET host_id = chosen_by")  # No other maker was recorded.
    op.create_index(None, "challenges", ["created_at"])
    op.create_index(None, "challenges", ["host_id", "created_at"])


def _create_entrants() -> None:
    def belongs_to(table: str) -> sa.ForeignKey:
        return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")

    op.create_table(
        "entrants",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("challenge_id", sa.String, belongs_to("challenges"), nullable=False),
        sa.Column("player_id", sa.String, belongs_to("players"), nullable=False, index=True),
        sa.Column("chose_codes", sa.Boolean, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("won_at", sa.BigInteger),
        sa.Column("started", sa.Integer, nullable=False),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("milliseconds", sa.BigInteger, nullable=False),
        sa.Column("standing", sa.BigInteger),
    )
    op.create_index("ix_entrants_standings", "entrants", ["challenge_id", "standing", "player_id"])
    ranking = ["challenge_id", "attempts", "milliseconds", "won_at", "player_id"]
    _index_where_set("won_at", "ix_entrants_leaderboard", "entrants", ranking)


def _create_duels() -> None:
    seats = ("maker", "guest")
    op.create_table(
        "duels",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("code_size", sa.Integer, nullable=False),
        sa.Column("nb_colors", sa.Integer, nullable=False),
        sa.Column("max_attempts", sa.Integer),
        sa.Column("allow_repeats", sa.Boolean, nullable=False),
        sa.Column("hard_mode", sa.Boolean, nullable=False),
        sa.Column("palette", sa.Text),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("previous_id", sa.String, unique=True),
        sa.Column("rematch_id", sa.String),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        *(
            column
            for seat in seats
            for column in (
                sa.Column(f"{seat}_id", sa.String, sa.ForeignKey("players.id")),
                sa.Column(f"{seat}_code", sa.String),
                sa.Column(f"{seat}_game_id", sa.String),
                sa.Column(f"{seat}_wins", sa.Integer, nullable=False),
            )
        ),
    )
    for seat in seats:
        op.create_index(None, "duels", [f"{seat}_id", "created_at"])


def _extend_games() -> None:
    op.add_column("games", sa.Column("round", sa.Integer))
    # By hand, as Alembic would copy every game on SQLite to add the key.
    op.execute(
        "ALTER TABLE games ADD COLUMN duel_id VARCHAR "
        "CONSTRAINT fk_games_duel_id REFERENCES duels (id)"
    )
    op.execute("UPDATE games SET round = 1 WHERE challenge_id IS NOT NULL")
    op.drop_index("ix_games_player_id_challenge_id", "games")
    place = ["challenge_id", "player_id", "round"]
    _index_where_set("challenge_id", None, "games", place, unique=True)
    _index_where_set("duel_id", None, "games", ["duel_id"])


def _index_where_set(
    column: str, name: str | None, table: str, columns: list[str], unique: bool = False
) -> None:
    where = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, columns, unique=unique, sqlite_where=where, postgresql_where=where)
