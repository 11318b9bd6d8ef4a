"""Several tokens for a player, and when a player was last active."""

import sqlalchemy as sa
from alembic import op

revision = "0006_tokens"
down_revision = "0005_contests_and_duels"


def upgrade() -> None:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    op.create_table(
        "tokens",
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, owner, nullable=False, index=True),
    )
    op.execute("INSERT INTO tokens (hash, player_id) SELECT token_hash, id FROM players")
    op.add_column("players", sa.Column("active_at", sa.BigInteger))
    op.execute("""
        UPDATE players SET active_at = coalesce(
            (SELECT max(duels.created_at) FROM duels WHERE maker_id = players.id), created_at
        )
    """)
    with op.batch_alter_table("players") as players:
        players.drop_constraint("uq_players_token_hash")
        players.drop_column("token_hash")
        players.alter_column("active_at", nullable=False)
    op.create_index(None, "players", ["created_at"])
