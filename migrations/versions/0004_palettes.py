"""A game's or a challenge's own colours. Codes and guesses are still stored in letters."""

import sqlalchemy as sa
from alembic import op

revision = "0004_palettes"
down_revision = "0003_players"


def upgrade() -> None:
    for table in ("games", "challenges"):
        op.add_column(table, sa.Column("palette", sa.Text))
