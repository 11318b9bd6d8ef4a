"""Games and their guesses."""

import sqlalchemy as sa
from alembic import op

revision = "0001_games"
down_revision = None


def upgrade() -> None:
    row_number = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "games",
        sa.Column("number", row_number, primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("code_size", sa.Integer, nullable=False),
        sa.Column("nb_colors", sa.Integer, nullable=False),
        sa.Column("max_attempts", sa.Integer),
        sa.Column("allow_repeats", sa.Boolean, nullable=False),
        sa.Column("hard_mode", sa.Boolean, nullable=False),
        sa.Column("code", sa.String, nullable=False),
        sa.Column("salt", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("hints_used", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.CheckConstraint("attempts BETWEEN 0 AND coalesce(max_attempts, 1000)", name="attempts"),
        sa.CheckConstraint("status IN ('in_progress', 'won', 'lost', 'resigned')", name="status"),
    )
    op.create_table(
        "guesses",
        sa.Column(
            "game_number",
            row_number,
            sa.ForeignKey("games.number", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("attempt", sa.Integer, primary_key=True),
        sa.Column("guess", sa.String, nullable=False),
        sa.Column("exact", sa.Integer, nullable=False),
        sa.Column("misplaced", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.CheckConstraint("attempt BETWEEN 1 AND 1000", name="attempt"),
        sqlite_with_rowid=False,
    )
