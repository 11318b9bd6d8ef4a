"""An entrant's own name and fair standing, and a count of each challenge's changes."""

import sqlalchemy as sa
from alembic import op

revision = "0016_entrants_names"
down_revision = "0015_wins_in_time"


def upgrade() -> None:
    op.add_column(
        "challenges", sa.Column("version", sa.Integer, nullable=False, server_default="1")
    )
    op.add_column("entrants", sa.Column("name", sa.String))
    op.add_column("entrants", sa.Column("mark", sa.Double))
    op.add_column("entrants", sa.Column("fair_standing", sa.BigInteger))
    # -1 has the next report work the standing out. The other number is that of no wins.
    op.execute("""
        UPDATE entrants SET
            name = (SELECT name FROM players WHERE players.id = entrants.player_id),
            fair_standing = CASE WHEN standing IS NULL THEN NULL WHEN won > 0 THEN -1
                ELSE 100099999999 END
        WHERE substr(challenge_id, 1, 6) != 'daily-'
    """)
    for name, columns, column in [
        ("ix_entrants_in_contests", ["player_id"], "name"),
        (
            "ix_entrants_challenge_id_fair_standing",
            ["challenge_id", "fair_standing"],
            "fair_standing",
        ),
    ]:
        is_set = sa.text(f"{column} IS NOT NULL")
        op.create_index(name, "entrants", columns, sqlite_where=is_set, postgresql_where=is_set)
