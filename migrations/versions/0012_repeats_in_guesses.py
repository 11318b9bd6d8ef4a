"""Guesses that may repeat a colour where the code does not."""

import sqlalchemy as sa
from alembic import op

revision = "0012_repeats_in_guesses"
down_revision = "0011_hosts_changes"


def upgrade() -> None:
    for table in ("games", "challenges", "duels"):
        op.add_column(table, sa.Column("repeats_in_guesses", sa.Boolean))
