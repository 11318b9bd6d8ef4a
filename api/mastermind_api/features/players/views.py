from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from mastermind_api.model import clock
from mastermind_api.model.records import Player
from mastermind_api.storage.players import Tally
from mastermind_api.wire import players as schemas
from mastermind_core import Status, daily


def profile(
    player: Player, tallies: list[Tally], wins: Mapping[str, clock.Micros]
) -> schemas.Profile:
    """`tallies` come sorted by board, and `wins` maps challenges to when they were won."""
    dailies = {
        day: clock.as_datetime(won_at)
        for challenge_id, won_at in wins.items()
        if (day := daily.date_of(challenge_id))
    }
    boards = groupby(tallies, key=lambda t: (t.code_size, t.nb_colors, t.allow_repeats))
    return schemas.Profile(
        id=player.id,
        name=player.name,
        daily_streak=daily.streak(dailies, clock.utc_now()),
        stats=[_board_stats(list(board)) for _, board in boards],
    )


def _board_stats(tallies: list[Tally]) -> schemas.BoardStats:
    won = [tally for tally in tallies if tally.status == Status.WON]
    unaided: Counter[int] = Counter()
    for tally in won:
        if not tally.hints_used:
            unaided[tally.attempts] += tally.games
    attempts = sum(attempts * games for attempts, games in unaided.items())
    return schemas.BoardStats(
        code_size=tallies[0].code_size,
        nb_colors=tallies[0].nb_colors,
        allow_repeats=tallies[0].allow_repeats,
        played=sum(tally.games for tally in tallies),
        won=sum(tally.games for tally in won),
        hinted=sum(tally.games for tally in tallies if tally.hints_used),
        average_attempts=attempts / unaided.total() if unaided else None,
        distribution={str(attempts): games for attempts, games in sorted(unaided.items())},
    )
