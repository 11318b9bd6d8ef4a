"""Each route's call, written once for both clients."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date as Date
from datetime import datetime
from typing import Any, TypedDict, Unpack
from urllib.parse import quote, urlencode

from mastermind_api.client.errors import ProblemError
from mastermind_api.client.events import follow
from mastermind_api.client.exchange import Exchange, Model
from mastermind_api.client.steps import Give, Items, Steps
from mastermind_api.wire.challenges import (
    Challenge,
    ChallengePage,
    ContestReport,
    HostedGame,
    HostedGamePage,
    JoinCode,
    Leaderboard,
    RemovedPlayer,
    RemovedPlayerPage,
    Standings,
)
from mastermind_api.wire.duels import Duel, DuelPage
from mastermind_api.wire.games import (
    Game,
    GamePage,
    GameSummary,
    Guess,
    GuessList,
    GuessResult,
    WatchedGame,
)
from mastermind_api.wire.groups import Group, GroupPage, GroupStandings, MemberGame, MemberGamePage
from mastermind_api.wire.news import News
from mastermind_api.wire.operations import Health
from mastermind_api.wire.players import (
    Daily,
    DailyList,
    NewPlayer,
    NewToken,
    PlayerPage,
    PlayerSummary,
    Profile,
    User,
    UserPage,
    read_external_id,
)
from mastermind_api.wire.qr_codes import QrCode
from mastermind_api.wire.solving import Analysis, Clue, Hint, HistoryAnalysis, Puzzle

Typed = str | int | Sequence[str | int]
History = Iterable[Guess | Clue | tuple[Typed, int, int]]


class ShapeOptions(TypedDict, total=False):
    code_size: int
    nb_colors: int
    colors: str | Sequence[str | int]
    color_names: str | Sequence[str] | None
    allow_repeats: bool
    repeats_in_guesses: bool | None


class RuleOptions(ShapeOptions, total=False):
    max_attempts: int | None
    hard_mode: bool


class TimedRuleOptions(RuleOptions, total=False):
    time_limit: int | None
    guess_time_limit: int | None


class Followed(TypedDict, total=False):
    challenge: str
    duel: str
    watch: str
    group: str


class Dates(TypedDict, total=False):
    from_date: Date | str | None
    to_date: Date | str | None


class Calls:
    def __init__(self, exchange: Exchange, token: str | None) -> None:
        self._exchange, self.token = exchange, token
        self.server_time = exchange.server_time

    def as_user(self, external_id: str | int) -> "Calls":
        try:
            user = read_external_id(external_id)
        except ValueError as fault:
            raise ValueError(f"An external id {fault}.") from None
        return Calls(self._exchange.for_user(user), self.token)

    def create_game(
        self,
        *,
        code: Typed | None = None,
        seed: int | str | None = None,
        idempotency_key: str | None = None,
        **rules: Unpack[TimedRuleOptions],
    ) -> Steps[Game]:
        return self._post(Game, "games", {"code": code, "seed": seed, **rules}, idempotency_key)

    def game(self, game_id: str) -> Steps[Game]:
        return self._get(Game, f"games/{_step(game_id)}")

    def guess(
        self,
        game_id: str,
        guess: Typed,
        *,
        attempt: int | None = None,
        idempotency_key: str | None = None,
    ) -> Steps[GuessResult]:
        """With `attempt`, it is refused as `stale-attempt` unless it would have that number."""
        body = {"guess": guess, "attempt": attempt}
        return self._post(GuessResult, f"games/{_step(game_id)}/guesses", body, idempotency_key)

    def guesses(self, game_id: str) -> Steps[list[Guess]]:
        return (yield from self._get(GuessList, f"games/{_step(game_id)}/guesses")).items

    def resign(self, game_id: str) -> Steps[Game]:
        return self._post(Game, f"games/{_step(game_id)}/resign", {})

    def delete_game(self, game_id: str) -> Steps[None]:
        return self._delete(f"games/{_step(game_id)}", gone="game-not-found")

    def games(
        self,
        *,
        status: str | None = None,
        challenge: str | None = None,
        player_id: str | None = None,
    ) -> Items[GameSummary]:
        """All your games, newest first, fetched a page at a time."""
        filters = {"status": status, "challenge": challenge, "player_id": player_id}
        return self._pages(GamePage, "games", filters)

    def events(self, game_id: str) -> Items[Game]:
        """The game now, and after each change until it ends or is deleted. It reconnects."""
        return follow(self._exchange, Game, f"games/{_step(game_id)}/events", self.token)

    def watch(self, watch_id: str) -> Steps[WatchedGame]:
        return self._get(WatchedGame, f"watch/{_step(watch_id)}")

    def watch_events(self, watch_id: str) -> Items[WatchedGame]:
        """As `events`, for a spectator."""
        return follow(self._exchange, WatchedGame, f"watch/{_step(watch_id)}/events", self.token)

    def hint(
        self, game_id: str, *, strategy: str | None = None, idempotency_key: str | None = None
    ) -> Steps[Hint]:
        body = {"strategy": strategy}
        return self._post(Hint, f"games/{_step(game_id)}/hints", body, idempotency_key)

    def solve(
        self,
        history: History = (),
        *,
        strategy: str | None = None,
        **rules: Unpack[RuleOptions],
    ) -> Steps[Hint]:
        """`history` holds results of `guess`, or `(guess, exact, misplaced)`."""
        body = {"history": _entries(history), "strategy": strategy, **rules}
        return self._post(Hint, "solve", body)

    def review(
        self, history: History = (), *, code: Typed | None = None, **rules: Unpack[RuleOptions]
    ) -> Steps[HistoryAnalysis]:
        """As `analysis`, for a game played anywhere. `history` is as for `solve`."""
        body = {"history": _entries(history), "code": code, **rules}
        return self._post(HistoryAnalysis, "review", body)

    def puzzle(
        self, *, seed: int | str | None = None, **rules: Unpack[ShapeOptions]
    ) -> Steps[Puzzle]:
        return self._post(Puzzle, "puzzles", {"seed": seed, **rules})

    def analysis(self, game_id: str) -> Steps[Analysis]:
        return self._get(Analysis, f"games/{_step(game_id)}/analysis")

    def register(self, name: str) -> Steps[NewPlayer]:
        """Make a player, whose token this client sends from now on."""
        player = yield from self._post(NewPlayer, "players", {"name": name})
        self.token = player.token
        return player

    def me(self) -> Steps[Profile]:
        return self._get(Profile, "players/me")

    def rename(self, name: str) -> Steps[Profile]:
        return self._patch(Profile, "players/me", {"name": name})

    def create_token(self, *, expires_in: int | None = None) -> Steps[str]:
        """One more, for another device. This client goes on with its own."""
        body = {"expires_in": expires_in}
        return (yield from self._post(NewToken, "players/me/tokens", body)).token

    def exchange_token(self, *, idempotency_key: str | None = None) -> Steps[str]:
        """Spend this client's token on one that lasts, which it sends from now on."""
        made = yield from self._post(NewToken, "players/me/tokens/exchange", {}, idempotency_key)
        self.token = made.token
        return made.token

    def revoke_other_tokens(self) -> Steps[None]:
        return self._delete("players/me/tokens")

    def revoke_token(self) -> Steps[None]:
        """Sign out: this client's token stops working, even if it is the player's last."""
        return self._delete("players/me/tokens/current", gone="invalid-token")

    def create_token_for(self, player_id: str) -> Steps[str]:
        """With the admin token, for a player who has lost theirs."""
        return (yield from self._post(NewToken, f"players/{_step(player_id)}/tokens", {})).token

    def players(self, *, name: str | None = None) -> Items[PlayerSummary]:
        """With the admin token: everybody, or those whose name holds this text."""
        return self._pages(PlayerPage, "players", {"name": name})

    def rename_player(self, player_id: str, name: str) -> Steps[PlayerSummary]:
        """With the admin token."""
        return self._patch(PlayerSummary, f"players/{_step(player_id)}", {"name": name})

    def delete_player(self, player_id: str = "me") -> Steps[None]:
        """Erase yourself or, with the admin token, any player."""
        gone = "invalid-token" if player_id == "me" else "not-found"
        if player_id == "me" and self._exchange.user is not None:
            gone = "unknown-user"
        return self._delete(f"players/{_step(player_id)}", gone=gone)

    def dailies(self, **dates: Unpack[Dates]) -> Steps[list[Daily]]:
        """Those that you began, oldest first. By default only today's, in UTC."""
        return (yield from self._get(DailyList, "players/me/dailies", dates)).items

    def create_user(self, external_id: str | int, name: str) -> Steps[User]:
        """A player for `as_user`. If you have one with this id already, they are renamed."""
        return self._post(User, "players/me/users", {"external_id": external_id, "name": name})

    def users(self) -> Items[User]:
        return self._pages(UserPage, "players/me/users")

    def create_challenge(
        self,
        *,
        code: Typed | None = None,
        seed: int | str | None = None,
        name: str | None = None,
        rounds: int | None = None,
        same_codes: bool | None = None,
        closes_at: datetime | str | None = None,
        hide_standings: bool | None = None,
        waiting: bool | None = None,
        idempotency_key: str | None = None,
        **rules: Unpack[TimedRuleOptions],
    ) -> Steps[Challenge]:
        body = {"code": code, "seed": seed, "name": name, "rounds": rounds, **rules}
        body |= {"same_codes": same_codes, "closes_at": _time(closes_at)}
        body |= {"hide_standings": hide_standings, "waiting": waiting}
        return self._post(Challenge, "challenges", body, idempotency_key)

    def challenge(self, challenge_id: str = "daily") -> Steps[Challenge]:
        return self._get(Challenge, f"challenges/{_step(challenge_id)}")

    def join_code(self, challenge_id: str) -> Steps[JoinCode]:
        """For a contest that you host. Asking again extends it."""
        return self._post(JoinCode, f"challenges/{_step(challenge_id)}/join-code", {})

    def find_challenge(self, join_code: str | int) -> Steps[Challenge]:
        return self._get(Challenge, f"join-codes/{_step(str(join_code))}")

    def enter(self, challenge_id: str, *, name: str | None = None) -> Steps[None]:
        """Be listed in a contest before you start a round, by default under your own name."""
        return self._put(f"challenges/{_step(challenge_id)}/players/me", {"name": name})

    def join(
        self,
        challenge_id: str = "daily",
        *,
        round: int | None = None,
        idempotency_key: str | None = None,
    ) -> Steps[Game]:
        """Your one game in a round of the challenge, by default the first."""
        body = {"challenge": challenge_id, "round": round}
        return self._post(Game, "games", body, idempotency_key)

    def leaderboard(
        self, challenge_id: str = "daily", *, limit: int | None = None, cursor: str | None = None
    ) -> Steps[Leaderboard]:
        path = f"challenges/{_step(challenge_id)}/leaderboard"
        return self._get(Leaderboard, path, {"limit": limit, "cursor": cursor})

    def standings(
        self, challenge_id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Steps[Standings]:
        path = f"challenges/{_step(challenge_id)}/standings"
        return self._get(Standings, path, {"limit": limit, "cursor": cursor})

    def standings_csv(self, challenge_id: str, *, delimiter: str | None = None) -> Steps[bytes]:
        """Every row, as the bytes of a file. `delimiter` is `comma`, `semicolon` or `tab`."""
        return self._file(f"challenges/{_step(challenge_id)}/standings", delimiter)

    def standings_events(self, challenge_id: str) -> Items[Standings]:
        """The first page now, and after each change until the challenge closes."""
        path = f"challenges/{_step(challenge_id)}/events"
        return follow(self._exchange, Standings, path, self.token)

    def report(self, challenge_id: str) -> Steps[ContestReport]:
        """The ranking with the luck taken out. Ask again until its `pending` is 0."""
        return self._get(ContestReport, f"challenges/{_step(challenge_id)}/report")

    def report_csv(self, challenge_id: str, *, delimiter: str | None = None) -> Steps[bytes]:
        """As `standings_csv`. Call it once `report` has nothing pending."""
        return self._file(f"challenges/{_step(challenge_id)}/report", delimiter)

    def challenges(self, *, entered: bool = False) -> Items[Challenge]:
        """Those that you host, or else have entered. The newest come first."""
        return self._pages(ChallengePage, "challenges", {"entered": entered or None})

    def hosted_games(self, challenge_id: str, *, player_id: str | None = None) -> Items[HostedGame]:
        path = f"challenges/{_step(challenge_id)}/games"
        return self._pages(HostedGamePage, path, {"player_id": player_id})

    def update_challenge(
        self,
        challenge_id: str,
        *,
        name: str | None = None,
        joinable: bool | None = None,
        closes_at: datetime | str | None = None,
        closed: bool | None = None,
        hide_standings: bool | None = None,
        waiting: bool | None = None,
    ) -> Steps[Challenge]:
        """An argument that is None changes nothing. `closed=False` reopens a closed challenge."""
        body = {"name": name, "joinable": joinable, "closes_at": _time(closes_at)}
        body |= {"closed": closed, "hide_standings": hide_standings, "waiting": waiting}
        return self._patch(Challenge, f"challenges/{_step(challenge_id)}", body)

    def remove_entrant(self, challenge_id: str, player_id: str) -> Steps[None]:
        return self._delete(f"challenges/{_step(challenge_id)}/players/{_step(player_id)}")

    def restore_entrant(self, challenge_id: str, player_id: str) -> Steps[None]:
        return self._put(f"challenges/{_step(challenge_id)}/players/{_step(player_id)}")

    def rename_entrant(self, challenge_id: str, player_id: str, name: str) -> Steps[None]:
        path = f"challenges/{_step(challenge_id)}/players/{_step(player_id)}"
        yield from self._exchange.send("PATCH", path, self.token, {"name": name})

    def hand_over(
        self, challenge_id: str, player_id: str, to: str, *, idempotency_key: str | None = None
    ) -> Steps[None]:
        """Give the player's name and rounds to the entrant `to`, and remove the player."""
        path = f"challenges/{_step(challenge_id)}/players/{_step(player_id)}/hand-over"
        yield from self._exchange.send("POST", path, self.token, {"to": to}, key=idempotency_key)

    def removed_entrants(self, challenge_id: str) -> Items[RemovedPlayer]:
        return self._pages(RemovedPlayerPage, f"challenges/{_step(challenge_id)}/removed")

    def delete_challenge(self, challenge_id: str) -> Steps[None]:
        return self._delete(f"challenges/{_step(challenge_id)}", gone="challenge-not-found")

    def create_group(
        self, name: str, *, external_id: str | int | None = None, idempotency_key: str | None = None
    ) -> Steps[Group]:
        """If you have one with this `external_id` already, it is renamed."""
        return self._post(
            Group, "groups", {"name": name, "external_id": external_id}, idempotency_key
        )

    def group(self, group_id: str) -> Steps[Group]:
        return self._get(Group, f"groups/{_step(group_id)}")

    def groups(self) -> Items[Group]:
        """Those that you own or are in, newest first."""
        return self._pages(GroupPage, "groups")

    def update_group(
        self, group_id: str, *, name: str | None = None, joinable: bool | None = None
    ) -> Steps[Group]:
        return self._patch(Group, f"groups/{_step(group_id)}", {"name": name, "joinable": joinable})

    def delete_group(self, group_id: str) -> Steps[None]:
        return self._delete(f"groups/{_step(group_id)}", gone="group-not-found")

    def join_group(self, group_id: str) -> Steps[None]:
        return self._put(f"groups/{_step(group_id)}/members/me")

    def remove_member(self, group_id: str, player_id: str = "me") -> Steps[None]:
        """Leave a group, or take a player out of one that you own."""
        return self._delete(f"groups/{_step(group_id)}/members/{_step(player_id)}")

    def group_standings(
        self,
        group_id: str,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        **dates: Unpack[Dates],
    ) -> Steps[GroupStandings]:
        query = {**dates, "limit": limit, "cursor": cursor}
        return self._get(GroupStandings, f"groups/{_step(group_id)}/standings", query)

    def group_standings_csv(
        self, group_id: str, *, delimiter: str | None = None, **dates: Unpack[Dates]
    ) -> Steps[bytes]:
        return self._file(f"groups/{_step(group_id)}/standings", delimiter, **dates)

    def group_games(self, group_id: str, *, date: Date | str | None = None) -> Items[MemberGame]:
        """The members' games in that daily, the latest begun first."""
        return self._pages(MemberGamePage, f"groups/{_step(group_id)}/games", {"date": date})

    def create_duel(
        self,
        *,
        code: Typed | None = None,
        computer: str | None = None,
        idempotency_key: str | None = None,
        **rules: Unpack[TimedRuleOptions],
    ) -> Steps[Duel]:
        """`code` is for your opponent to break. `computer` is `easy`, `medium` or `hard`."""
        body = {"code": code, "computer": computer, **rules}
        return self._post(Duel, "duels", body, idempotency_key)

    def join_duel(
        self, duel_id: str, *, code: Typed | None = None, idempotency_key: str | None = None
    ) -> Steps[Duel]:
        return self._post(Duel, f"duels/{_step(duel_id)}/join", {"code": code}, idempotency_key)

    def rematch(
        self, duel_id: str, *, code: Typed | None = None, idempotency_key: str | None = None
    ) -> Steps[Duel]:
        """The next duel, which waits until your opponent has asked too."""
        return self._post(Duel, f"duels/{_step(duel_id)}/rematch", {"code": code}, idempotency_key)

    def duel(self, duel_id: str) -> Steps[Duel]:
        return self._get(Duel, f"duels/{_step(duel_id)}")

    def duels(self) -> Items[Duel]:
        """Yours, newest first."""
        return self._pages(DuelPage, "duels")

    def duel_events(self, duel_id: str) -> Items[Duel]:
        """The duel now, and after each change until a rematch is offered. `you` is None."""
        return follow(self._exchange, Duel, f"duels/{_step(duel_id)}/events", self.token)

    def delete_duel(self, duel_id: str) -> Steps[None]:
        return self._delete(f"duels/{_step(duel_id)}", gone="duel-not-found")

    def news(self, **followed: Unpack[Followed]) -> Steps[News]:
        """Stamps that change when anything of yours does, and your newest contests."""
        return self._get(News, "news", followed)

    def news_events(self, **followed: Unpack[Followed]) -> Items[News]:
        """The news now, and after each change. It reconnects, and never ends."""
        return follow(
            self._exchange, News, f"news/events?{urlencode(followed)}", self.token, "news"
        )

    def qr_code(self, text: str) -> Steps[str]:
        """As an SVG picture."""
        return (yield from self._post(QrCode, "qr-codes", {"text": text})).svg

    def health(self) -> Steps[bool]:
        """True. If no server answers, it raises."""
        return (yield from self._get(Health, "health")).status == "ok"

    def ready(self) -> Steps[bool]:
        """Whether the server can use its database."""
        try:
            return (yield from self._get(Health, "ready")).status == "ok"
        except ProblemError:
            return False

    def metrics(self) -> Steps[str]:
        return (yield from self._exchange.send("GET", "metrics", None)).text

    def _get(
        self, model: type[Model], path: str, query: Mapping[str, Any] | None = None
    ) -> Steps[Model]:
        response = yield from self._exchange.send("GET", path, self.token, query=query)
        return self._exchange.parse(model, response)

    def _file(self, path: str, delimiter: str | None, **more: object) -> Steps[bytes]:
        query = {"format": "csv", "delimiter": delimiter, **more}
        return (yield from self._exchange.send("GET", path, self.token, query=query)).content

    def _post(
        self, model: type[Model], path: str, body: Mapping[str, Any], key: str | None = None
    ) -> Steps[Model]:
        response = yield from self._exchange.send("POST", path, self.token, body, key=key)
        return self._exchange.parse(model, response)

    def _patch(self, model: type[Model], path: str, body: Mapping[str, Any]) -> Steps[Model]:
        response = yield from self._exchange.send("PATCH", path, self.token, body)
        return self._exchange.parse(model, response)

    def _put(self, path: str, body: Mapping[str, Any] | None = None) -> Steps[None]:
        yield from self._exchange.send("PUT", path, self.token, body)

    def _delete(self, path: str, gone: str | None = None) -> Steps[None]:
        yield from self._exchange.send("DELETE", path, self.token, gone=gone)

    def _pages(
        self, model: type[Any], path: str, filters: Mapping[str, Any] | None = None
    ) -> Items[Any]:
        query = dict(filters or {})
        while True:
            page = yield from self._get(model, path, query)
            for item in page.items:
                yield Give(item)
            if page.next is None:
                return
            query["cursor"] = page.next


def _entries(history: History) -> list[dict[str, object]]:
    turns = ((e.guess, e.exact, e.misplaced) if isinstance(e, Guess | Clue) else e for e in history)
    return [{"guess": g, "exact": e, "misplaced": m} for g, e, m in turns]


def _time(moment: datetime | str | None) -> str | None:
    """A time with no zone is taken to be in this machine's zone."""
    return moment.astimezone().isoformat() if isinstance(moment, datetime) else moment


def _step(identifier: str) -> str:
    """Escapes an id, so that it stays one segment of a path whatever it holds."""
    return quote(identifier, safe="").replace(".", "%2E") or "%20"
