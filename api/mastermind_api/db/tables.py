"""The schema as the code sees it. Only migrations make it; a test proves that the two agree."""

from dataclasses import fields
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    false,
    text,
    true,
)
from sqlalchemy.types import TypeEngine

from mastermind_core import Rules

# SQLite's migrations rebuild tables, and would drop any constraint that has no name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# SQLite numbers rows by itself only for a key that is spelt INTEGER, which has 64 bits there.
RowNumber = BigInteger().with_variant(Integer, "sqlite")
# Taken from the core, so that adding a rule without its column fails at start-up.
RULE_NAMES = tuple(field.name for field in fields(Rules))

SEATS = ("maker", "guest")


class Id(TypeDecorator[str]):
    """An id from a request. Characters that PostgreSQL would fail on become "?"."""

    impl = String
    cache_ok = True

    def load_dialect_impl(self, dialect: Dialect) -> TypeEngine[Any]:
        # Ids must sort as they do in Python. A Danish database would put "aa" after "z".
        return String(collation="C" if dialect.name == "postgresql" else None)

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.encode("ascii", "replace").decode().replace("\0", "?")


class AsciiJson(TypeDecorator[str]):
    """Compact JSON, kept with escapes so that a database in any encoding can hold its emoji."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None or value.isascii():
            return value
        return to_json(from_json(value), ensure_ascii=True).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return to_json(from_json(value)).decode() if value and "\\u" in value else value


def _rule_columns() -> list[Column[Any]]:
    return [
        Column("code_size", Integer, nullable=False),
        Column("nb_colors", Integer, nullable=False),
        Column("max_attempts", Integer),
        Column("allow_repeats", Boolean, nullable=False),
        Column("hard_mode", Boolean, nullable=False),
        # Null for plain letters. Codes and guesses are stored in letters either way.
        Column("palette", Text),
        Column("time_limit", Integer),
        Column("guess_time_limit", Integer),
        Column("repeats_in_guesses", Boolean),  # Null where guesses follow `allow_repeats`.
    ]


def _where_set(column: str) -> dict[str, Any]:
    """Makes an index partial, so that games without the column pay nothing for it."""
    condition = text(f"{column} IS NOT NULL")
    return {"sqlite_where": condition, "postgresql_where": condition}


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", String, nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("active_at", BigInteger, nullable=False),  # It also rises with every change to them.
    Column("search_key", String, nullable=False, server_default=""),  # See `players/store.py`.
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", String, primary_key=True),
    Column(
        "player_id", Id, ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("created_at", BigInteger, nullable=False, server_default="0"),  # 0 if it is not known.
    Column("expires_at", BigInteger),
)

# The players for whom a bot acts.
users = Table(
    "users",
    metadata,
    Column("id", Id, primary_key=True),  # `User.id_of`.
    Column("bot_id", Id, ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False),
    Column("external_id", String, nullable=False),
    Column(
        "player_id", Id, ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False, unique=True
    ),
    Column("created_at", BigInteger, nullable=False),
    Index(None, "bot_id", "created_at"),
)

# No cascade from players, here or in `members`: erasing one must first settle their groups.
groups = Table(
    "player_groups",  # GROUPS is a word of SQL.
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", String, nullable=False),
    Column("owner_id", Id, ForeignKey(players.c.id), nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("external_id", String),
    Column("joinable", Boolean, nullable=False),
    Column("member_count", Integer, nullable=False),
    Column("version", Integer, nullable=False, server_default="1"),  # Counts its changes.
    Index(None, "owner_id", "created_at"),
    Index(None, "owner_id", "external_id", unique=True),
)

members = Table(
    "members",
    metadata,
    Column("id", Id, primary_key=True),
    Column("group_id", Id, ForeignKey(groups.c.id, ondelete="CASCADE"), nullable=False),
    Column("player_id", Id, ForeignKey(players.c.id), nullable=False, index=True),
    Column("joined_at", BigInteger, nullable=False),
    Index(None, "group_id", "joined_at", "player_id"),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Id, primary_key=True),
    *_rule_columns(),
    Column("code", String),
    Column("chosen_by", Id, ForeignKey(players.c.id, ondelete="SET NULL"), index=True),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("rounds_key", String),
    Column("rounds", Integer, nullable=False, server_default="1"),
    Column("host_id", Id, ForeignKey(players.c.id, ondelete="SET NULL")),
    Column("name", String),
    Column("joinable", Boolean, nullable=False, server_default=true()),
    Column("closes_at", BigInteger),
    Column("closed_by_hand", Boolean, nullable=False, server_default=false()),
    Column("deleted", Boolean, nullable=False, server_default=false()),
    Column("hide_standings", Boolean, nullable=False, server_default=false()),
    Column("reopened_at", BigInteger),
    Column("waiting", Boolean, nullable=False, server_default=false()),
    Column("join_code", String),
    Column("join_code_expires_at", BigInteger),
    Column("version", Integer, nullable=False, server_default="1"),  # Counts its changes.
    Index(None, "host_id", "created_at"),
    # If a code that is drawn is taken, the commit fails, and its job runs again and draws another.
    Index(None, "join_code", unique=True, **_where_set("join_code")),
)

# Sums over games, kept in the commit that changes a game, so that no ranking reads the games.
entrants = Table(
    "entrants",
    metadata,
    Column("id", Id, primary_key=True),
    Column("challenge_id", Id, ForeignKey(challenges.c.id, ondelete="CASCADE"), nullable=False),
    Column(
        "player_id", Id, ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("chose_codes", Boolean, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("won_at", BigInteger),
    Column("started", Integer, nullable=False),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("milliseconds", BigInteger, nullable=False),
    Column("standing", BigInteger),  # `Entrant.rank_key`.
    Column("entered", Boolean, nullable=False, server_default=false()),
    Column("reopened_at", BigInteger),
    Column("late", Integer, nullable=False, server_default="0"),
    Column("name", String),
    Column("mark", Double),
    Column("fair_standing", BigInteger),  # `Entrant.fair_rank_key`.
    Column("points", Integer),
    # The ids of dailies sort by date, so a player's week is one stretch of this index.
    Index(None, "player_id", "challenge_id", "points", **_where_set("points")),
    Index("ix_entrants_in_contests", "player_id", **_where_set("name")),
    Index(None, "challenge_id", "fair_standing", **_where_set("fair_standing")),
    Index(
        "ix_entrants_removed",
        *("challenge_id", "player_id"),
        sqlite_where=text("removed = 1"),
        postgresql_where=text("removed"),
    ),
    Index("ix_entrants_standings", "challenge_id", "standing", "player_id"),
    Index(
        "ix_entrants_leaderboard",
        *("challenge_id", "attempts", "milliseconds", "won_at", "player_id"),
        **_where_set("won_at"),
    ),
)


def _seat_columns(seat: str) -> list[Column[Any] | Index]:
    return [
        # No cascade: erasing a player must first settle their duels, or fail.
        Column(f"{seat}_id", Id, ForeignKey(players.c.id)),
        Column(f"{seat}_code", String),
        Column(f"{seat}_game_id", Id),
        Column(f"{seat}_wins", Integer, nullable=False),
        Index(None, f"{seat}_id", "created_at"),
    ]


duels = Table(
    "duels",
    metadata,
    Column("id", Id, primary_key=True),
    *_rule_columns(),
    Column("status", String, nullable=False),
    Column("winner", Integer),
    Column("previous_id", Id, unique=True),
    Column("rematch_id", Id),
    Column("version", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("computer", String),  # Its level, if it is the guest.
    Column("computer_plan", Text),  # All its guesses, with spaces between.
    *(column for seat in SEATS for column in _seat_columns(seat)),
)

games = Table(
    "games",
    metadata,
    # The key is a running number, not the random id, so that recent games share disk pages.
    Column("number", RowNumber, primary_key=True),
    Column("id", Id, nullable=False, unique=True),
    *_rule_columns(),
    Column("code", String, nullable=False),
    Column("salt", String, nullable=False),
    Column("status", String, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("hints_used", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("updated_at", BigInteger, nullable=False),
    Column("watch_id", Id, nullable=False, unique=True),
    Column("player_id", Id, ForeignKey(players.c.id, ondelete="CASCADE")),
    Column("challenge_id", Id, ForeignKey(challenges.c.id)),
    Column("code_chosen", Boolean, nullable=False),
    Column("round", Integer),
    Column("duel_id", Id, ForeignKey(duels.c.id)),
    Column("deadline", BigInteger),  # Derived from other columns, and stored to be indexed.
    Column("timed_out", Boolean, nullable=False, server_default=false()),
    Column("expected_attempts", Double),  # Of a won round, once a report has marked it.
    CheckConstraint("attempts BETWEEN 0 AND coalesce(max_attempts, 1000)", name="attempts"),
    CheckConstraint("status IN ('in_progress', 'won', 'lost', 'resigned')", name="status"),
    Index(None, "status", "created_at"),
    Index(None, "player_id", "created_at", **_where_set("player_id")),
    Index(None, "player_id", "status", "created_at", **_where_set("player_id")),
    Index(None, "challenge_id", "created_at", **_where_set("challenge_id")),
    Index(None, "challenge_id", "status", "created_at", **_where_set("challenge_id")),
    Index(None, "challenge_id", "player_id", "round", unique=True, **_where_set("challenge_id")),
    Index(None, "duel_id", **_where_set("duel_id")),
    Index(None, "deadline", **_where_set("deadline")),
)

guesses = Table(
    "guesses",
    metadata,
    Column(
        "game_number", RowNumber, ForeignKey(games.c.number, ondelete="CASCADE"), primary_key=True
    ),
    Column("attempt", Integer, primary_key=True),
    Column("guess", String, nullable=False),
    Column("exact", Integer, nullable=False),
    Column("misplaced", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    CheckConstraint("attempt BETWEEN 1 AND 1000", name="attempt"),
    sqlite_with_rowid=False,
)

kept_replies = Table(
    "kept_replies",
    metadata,
    Column("digest", String, primary_key=True),
    Column("request_digest", String, nullable=False),
    Column("body", AsciiJson, nullable=False),
    Column("created", Boolean, nullable=False),
    Column("game_id", Id, ForeignKey(games.c.id, ondelete="CASCADE"), index=True),
    Column("player_id", Id, ForeignKey(players.c.id, ondelete="CASCADE")),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("subject_id", Id),
    Index(None, "player_id", **_where_set("player_id")),
    Index(None, "subject_id", **_where_set("subject_id")),
)
