"""An index for listing a challenge's games by status."""

import sqlalchemy as sa
from alembic import op

revision = "0009_list_index"
down_revision = "0008_search_keys"


def upgrade() -> None:
    where = sa.text("challenge_id IS NOT NULL")
    columns = ["challenge_id", "status", "created_at"]
    op.create_index(None, "games", columns, sqlite_where=where, postgresql_where=where)
