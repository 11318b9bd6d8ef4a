"""Contests that wait for their host, join codes, and won games' marks."""

import sqlalchemy as sa
from alembic import op

revision = "0014_classes"
down_revision = "0013_expiring_tokens"


def upgrade() -> None:
    op.add_column(
        "challenges", sa.Column("waiting", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("challenges", sa.Column("join_code", sa.String))
    op.add_column("challenges", sa.Column("join_code_expires_at", sa.BigInteger))
    is_set = sa.text("join_code IS NOT NULL")
    op.create_index(
        "ix_challenges_join_code",
        "challenges",
        ["join_code"],
        unique=True,
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
    op.add_column("games", sa.Column("expected_attempts", sa.Double))
