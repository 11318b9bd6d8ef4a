"""Reopening a challenge, hiding its standings, and entering it without starting a round."""

import sqlalchemy as sa
from alembic import op

revision = "0011_hosts_changes"
down_revision = "0010_clocks_and_computer"


def upgrade() -> None:
    for table, flag in (("challenges", "hide_standings"), ("entrants", "entered")):
        op.add_column(table, sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
        op.add_column(table, sa.Column("reopened_at", sa.BigInteger))
    op.add_column("entrants", sa.Column("late", sa.Integer, nullable=False, server_default="0"))
    op.execute("""
        UPDATE entrants SET late = (
            SELECT count(*) FROM games
            WHERE games.challenge_id = entrants.challenge_id
                AND games.player_id = entrants.player_id AND status != 'in_progress'
        ) - played
        WHERE started > played
    """)
    op.create_index(
        "ix_entrants_removed",
        "entrants",
        ["challenge_id", "player_id"],
        sqlite_where=sa.text("removed = 1"),
        postgresql_where=sa.text("removed"),
    )
