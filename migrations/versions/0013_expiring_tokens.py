"""Tokens that expire."""

import sqlalchemy as sa
from alembic import op

revision = "0013_expiring_tokens"
down_revision = "0012_repeats_in_guesses"


def upgrade() -> None:
    op.add_column(
        "tokens", sa.Column("created_at", sa.BigInteger, nullable=False, server_default="0")
    )
    op.add_column("tokens", sa.Column("expires_at", sa.BigInteger))
