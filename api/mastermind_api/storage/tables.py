"""The schema as the code sees it. Only migrations make it; a test proves that the two agree."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Row,
    String,
    Table,
    Text,
    TypeDecorator,
    text,
)

from mastermind_core import Rules
from mastermind_core.challenges import Entry
from mastermind_core.kinds import Kind
from mastermind_core.palette import Palette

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


class Id(TypeDecorator[str]):
    """An id, which callers may spell as they like: PostgreSQL would raise on a NUL, and on
    what the database's encoding lacks."""

    impl = String
    cache_ok = True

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
    ]


RULE_NAMES = tuple(column.name for column in _rule_columns())


@lru_cache(maxsize=256)  # Most games share a few sets of rules.
def rules_of(*columns: Any) -> Rules:
    *plain, palette = columns
    if palette is None:
        return Rules(*plain)
    colors, names = json.loads(palette)
    return Rules(*plain, palette=Palette(colors, names and tuple(names)))


def rules_from_row(row: Row[Any]) -> Rules:
    return rules_of(*(getattr(row, name) for name in RULE_NAMES))


@lru_cache(maxsize=256)
def kind_of(challenge_id: str | None, code_chosen: bool) -> Kind:
    return Kind(code_chosen) if challenge_id is None else Entry(code_chosen, challenge=challenge_id)


@lru_cache(maxsize=256)
def rules_to_row(rules: Rules) -> Mapping[str, Any]:
    palette = rules.palette and json.dumps([rules.colors, rules.color_names])
    return {name: getattr(rules, name) for name in RULE_NAMES} | {"palette": palette}


def _where_set(column: str) -> dict[str, Any]:
    """Makes an index partial, so that games without the column pay nothing for it."""
    condition = text(f"{column} IS NOT NULL")
    return {"sqlite_where": condition, "postgresql_where": condition}


players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", String, nullable=False),
    Column("token_hash", String, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Id, primary_key=True),
    *_rule_columns(),
    Column("code", String, nullable=False),
    Column("chosen_by", Id, ForeignKey(players.c.id, ondelete="SET NULL"), index=True),
    Column("created_at", BigInteger, nullable=False),
)

games = Table(
    "games",
    metadata,
    # Random ids would scatter writes over the whole file; numbers keep live games side by side.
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
    CheckConstraint("attempts BETWEEN 0 AND coalesce(max_attempts, 1000)", name="attempts"),
    CheckConstraint("status IN ('in_progress', 'won', 'lost', 'resigned')", name="status"),
    Index(None, "status", "created_at"),
    Index(None, "player_id", "created_at", **_where_set("player_id")),
    Index(None, "player_id", "status", "created_at", **_where_set("player_id")),
    Index(None, "challenge_id", "created_at", **_where_set("challenge_id")),
    Index(None, "player_id", "challenge_id", unique=True, **_where_set("challenge_id")),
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

winners = Table(
    "winners",
    metadata,
    Column("game_id", Id, ForeignKey(games.c.id, ondelete="CASCADE"), primary_key=True),
    Column("challenge_id", Id, nullable=False),
    Column("player_id", Id, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("milliseconds", BigInteger, nullable=False),
    Column("won_at", BigInteger, nullable=False),
    Index(None, "player_id", "challenge_id", unique=True),
    Index("ix_winners_ranking", "challenge_id", "attempts", "milliseconds", "won_at", "player_id"),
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
    Index(None, "player_id", **_where_set("player_id")),
)
