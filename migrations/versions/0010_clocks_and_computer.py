"""Time limits, and the computer's seat in a duel."""

import sqlalchemy as sa
from alembic import op

revision = "0010_clocks_and_computer"
down_revision = "0009_list_index"


def upgrade() -> None:
    for table in ("games", "challenges", "duels"):
        op.add_column(table, sa.Column("time_limit", sa.Integer))
        op.add_column(table, sa.Column("guess_time_limit", sa.Integer))
    op.add_column("games", sa.Column("deadline", sa.BigInteger))
    op.add_column(
        "games", sa.Column("timed_out", sa.Boolean, nullable=False, server_default=sa.false())
    )
    where = sa.text("deadline IS NOT NULL")
    op.create_index(None, "games", ["deadline"], sqlite_where=where, postgresql_where=where)
    op.add_column("duels", sa.Column("computer", sa.String))
    op.add_column("duels", sa.Column("computer_plan", sa.Text))
