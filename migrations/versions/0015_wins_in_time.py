"""A daily that was won after its date had ended everywhere leaves the leaderboard."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "0015_wins_in_time"
down_revision = "0014_classes"


def upgrade() -> None:
    connection = op.get_bind()
    unrank = sa.text(
        "UPDATE entrants SET won_at = NULL WHERE challenge_id = :id AND won_at >= :end"
    )
    dailies = sa.text("SELECT id FROM challenges WHERE id LIKE 'daily-%'")
    for id in connection.scalars(dailies).all():
        in_the_last_zone = datetime.fromisoformat(f"{id.removeprefix('daily-')}T00:00-12:00")
        end = int((in_the_last_zone + timedelta(days=1)).timestamp()) * 1_000_000
        connection.execute(unrank, {"id": id, "end": end})
