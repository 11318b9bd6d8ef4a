"""Replies kept for idempotency keys."""

import sqlalchemy as sa
from alembic import op

revision = "0002_kept_replies"
down_revision = "0001_games"


def upgrade() -> None:
    op.create_table(
        "kept_replies",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("request_digest", sa.String, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("created", sa.Boolean, nullable=False),
        sa.Column("game_id", sa.String, sa.ForeignKey("games.id", ondelete="CASCADE"), index=True),
        sa.Column("created_at", sa.BigInteger, nullable=False, index=True),
    )
