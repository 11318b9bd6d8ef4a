"""A group's table for some dates, as a page or a file."""

from collections.abc import Sequence
from datetime import date

from mastermind_api.clock import as_datetime
from mastermind_api.groups import store
from mastermind_api.groups.store import Result
from mastermind_api.players.store import Player
from mastermind_api.service import paging
from mastermind_api.service.access import Caller
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.wire import groups as wire
from mastermind_api.wire.spreadsheet import as_csv, as_text
from mastermind_api.wire.times import period
from mastermind_core import daily
from mastermind_core.groups import MAX_DATES_SHOWN
from mastermind_core.names import told_apart
from mastermind_core.standings import shared_ranks

Asked = tuple[date | None, date | None]  # `from_date` and `to_date`.
Ranked = dict[Result, int]

_COLUMNS = [name for name in wire.GroupRow.model_fields if name != "days"]


async def load(
    service: Service, caller: Caller, group_id: str, asked: Asked, limit: int, cursor: str | None
) -> wire.GroupStandings:
    dates, after = period(*asked, as_datetime(service.clock())), paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> wire.GroupStandings:
        ranks = _ranked(snapshot, store.get(snapshot, group_id).id, dates)
        shown, following = paging.page(
            _following(list(ranks), after), limit, lambda row: (row.points, row.player_id)
        )
        own = [row for row in ranks if player and row.player_id == player.id]
        rows = _rows(snapshot, caller, {row: ranks[row] for row in (*shown, *own)}, dates)
        return wire.GroupStandings(
            items=[rows[row] for row in shown],
            next=following,
            you=rows[own[0]] if own else None,
            from_date=dates[0],
            to_date=dates[-1],
        )

    return await service.read(caller, query)


async def export(
    service: Service, caller: Caller, group_id: str, asked: Asked, delimiter: str
) -> tuple[str, bytes]:
    """A title for the file, and the file. It has a column for each date, if there are few."""
    dates = period(*asked, as_datetime(service.clock()))
    days = list(map(str, dates)) if len(dates) <= MAX_DATES_SHOWN else []

    def query(snapshot: Snapshot, _: Player | None) -> tuple[str, bytes]:
        group = store.get(snapshot, group_id)
        rows = list(_rows(snapshot, caller, _ranked(snapshot, group.id, dates), dates).values())
        names = told_apart(rows)

        def cells(row: wire.GroupRow) -> list[int | str]:
            texts = {"name": names[row.player_id], "external_id": row.external_id or ""}
            values = dict(row) | {name: as_text(text, delimiter) for name, text in texts.items()}
            return [
                *map(values.__getitem__, _COLUMNS),
                *((row.days or {}).get(day, "") for day in days),
            ]

        title = f"{group.name} {dates[0]}" + (f" to {dates[-1]}" if dates[1:] else "")
        return title, as_csv([*_COLUMNS, *days], map(cells, rows), delimiter)

    return await service.read(caller, query)


def _order(points: int, name: str, player_id: str) -> tuple[int, str, str]:
    return -points, name.casefold(), player_id


def _ranked(snapshot: Snapshot, group_id: str, dates: Sequence[date]) -> Ranked:
    """Every member, in the table's order."""
    results = store.results(snapshot, group_id, dates)
    results.sort(key=lambda row: _order(row.points, row.name, row.player_id))
    return dict(zip(results, shared_ranks(row.points for row in results), strict=True))


def _following(rows: list[Result], after: tuple[int, str] | None) -> list[Result]:
    if after is None:
        return rows
    # A cursor holds no name. If its player has left, their equals are shown again, never skipped.
    points, player_id = after
    name = next((row.name for row in rows if row.player_id == player_id), "")
    last = _order(points, name, player_id)
    return [row for row in rows if _order(row.points, row.name, row.player_id) > last]


def _rows(
    snapshot: Snapshot, caller: Caller, ranks: Ranked, dates: Sequence[date]
) -> dict[Result, wire.GroupRow]:
    ids = [row.player_id for row in ranks]
    external_ids = store.external_ids(snapshot, caller.token_hash, ids)
    days = store.days(snapshot, ids, dates) if len(dates) <= MAX_DATES_SHOWN else None
    return {
        row: wire.GroupRow(
            **row._asdict(),
            rank=rank,
            external_id=external_ids.get(row.player_id),
            attempts=daily.POINTS_BEFORE_ATTEMPTS * row.won - row.points,
            days=None if days is None else days.get(row.player_id, {}),
        )
        for row, rank in ranks.items()
    }
