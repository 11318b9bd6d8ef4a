"""Each player's name in a form that any database can search without regard to case."""

import sqlalchemy as sa
from alembic import op

revision = "0008_search_keys"
down_revision = "0007_id_collation"


def upgrade() -> None:
    op.add_column("players", sa.Column("search_key", sa.String, nullable=False, server_default=""))
    connection = op.get_bind()
    keys = [
        {"id": id, "key": name.upper().casefold().replace("i\u0307", "i").encode().hex(" ")}
        for id, name in connection.execute(sa.text("SELECT id, name FROM players"))
    ]
    if keys:
        connection.execute(sa.text("UPDATE players SET search_key = :key WHERE id = :id"), keys)
