"""The game for two: each sets a code and breaks the other's."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from mastermind_core.codes import Code
from mastermind_core.errors import DuelFull, GameInProgress, NotAllowedInDuel
from mastermind_core.game import Game, Status
from mastermind_core.kinds import Kind
from mastermind_core.notation import TypedCode
from mastermind_core.rules import Rules
from mastermind_core.strategies import Level

_NEVER = float("inf")


class DuelStatus(StrEnum):
    WAITING = "waiting"
    IN_PROGRESS = "in_progress"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True, kw_only=True)
class InDuel(Kind):
    """The kind of a game that is one of a duel's two."""

    duel: str

    @property
    def duel_id(self) -> str:
        return self.duel

    def require_hints(self) -> None:
        raise NotAllowedInDuel("A duel is played without hints.")

    def require_deletable(self) -> None:
        raise NotAllowedInDuel("A duel's game is your opponent's record too. Resign it instead.")


@dataclass(frozen=True, slots=True)
class Computer:
    """Its game does not depend on its opponent's, so it is planned whole when the duel is made."""

    level: Level
    # Never shown: even its length would leak the result.
    plan: tuple[Code, ...] = field(repr=False)

    def keep_up(self, own: Game, opponents: Game | None) -> Game:
        """It makes one guess with each of its opponent's, and the rest once they have finished."""
        due = None if opponents is None or opponents.is_over else len(opponents.turns)
        for guess in self.plan[len(own.turns) : due]:
            own = own.play(guess)
        return own


@dataclass(frozen=True, slots=True)
class Seat:
    """It holds a player or the computer. With neither it is free, or its player was erased."""

    player_id: str | None = None
    code: Code | None = field(default=None, repr=False)  # For the opponent. None means random.
    game_id: str | None = None  # The game that this player breaks.
    earlier_wins: int = 0  # In the duels of which this is a rematch.
    computer: Computer | None = None


@dataclass(frozen=True, slots=True)
class Duel:
    """Seats go by their index: 0 is the maker's, and 1 the guest's."""

    id: str
    rules: Rules
    seats: tuple[Seat, ...]
    status: DuelStatus = DuelStatus.WAITING
    winner: int | None = None
    previous_id: str | None = None
    rematch_id: str | None = None

    @classmethod
    def open(cls, id: str, rules: Rules, maker_id: str, code: Code | None) -> "Duel":
        return cls(id, rules, (Seat(maker_id, code), Seat()))

    @property
    def is_waiting(self) -> bool:
        return self.status is DuelStatus.WAITING

    @property
    def player_ids(self) -> list[str]:
        return [seat.player_id for seat in self.seats if seat.player_id]

    @property
    def game_ids(self) -> list[str]:
        return [seat.game_id for seat in self.seats if seat.game_id]

    @property
    def computer(self) -> Computer | None:
        """The computer, if it plays. It always has the second seat."""
        return self.seats[1].computer

    def index_of(self, player_id: str) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.player_id == player_id), None)

    def wins(self, index: int) -> int:
        return self.seats[index].earlier_wins + (self.winner == index)

    def has_seat_for(self, player_id: str) -> bool:
        maker, guest = self.seats
        is_welcome = guest.player_id in (None, player_id) and maker.player_id != player_id
        return self.is_waiting and is_welcome

    def join(self, player_id: str, code: TypedCode | None, game_ids: Sequence[str]) -> "Duel":
        """Seats the guest and starts the duel. Joining a second time changes nothing."""
        if not self.has_seat_for(player_id):
            if self.index_of(player_id) is not None:
                return self
            raise DuelFull("Both seats of this duel are taken. Start another with POST /duels.")
        return self._begin(Seat(player_id, _chosen(self.rules, code)), game_ids)

    def against(self, computer: Computer, game_ids: Sequence[str]) -> "Duel":
        return self._begin(Seat(computer=computer), game_ids)

    def start(self, index: int, planned_code: Code | None = None) -> tuple[Game, InDuel]:
        """The game of this seat. The computer's has no clock, and the code that it planned for."""
        rules, code = self.rules, self.seats[1 - index].code
        if self.seats[index].computer:
            rules, code = replace(rules, time_limit=None, guess_time_limit=None), planned_code
        return Game(rules, code or rules.secret()), InDuel(duel=self.id)

    def judge(self, games: Sequence[Game]) -> "Duel":
        """Finishes the duel if no further move in its two games can change the result."""
        first, second = map(_outlook, games)
        if first[1] < second[0] or second[1] < first[0]:
            return self._finish(winner=int(second[1] < first[0]))
        return self._finish(winner=None) if all(game.is_over for game in games) else self

    def must_solve_in(self, opponents: Game | None) -> int | None:
        """The most attempts that a player can take and still draw, once their opponent has won."""
        has_won = opponents is not None and opponents.status is Status.WON
        is_undecided = self.status is DuelStatus.IN_PROGRESS
        return len(opponents.turns) if opponents and has_won and is_undecided else None

    def without_game(self, index: int) -> "Duel":
        return self._forfeit(index, replace(self.seats[index], game_id=None))

    def without_player(self, index: int) -> "Duel":
        return self._forfeit(index, Seat(earlier_wins=self.seats[index].earlier_wins))

    def require_rematch(self) -> None:
        if self.status is not DuelStatus.FINISHED:
            raise GameInProgress("This duel is not decided yet. A rematch follows its result.")
        if not all(seat.player_id or seat.computer for seat in self.seats):
            raise NotAllowedInDuel("Your opponent has been erased, so there is no rematch.")

    def rematch(self, id: str, index: int, code: TypedCode | None) -> "Duel":
        """The next duel, made by the player in this seat."""
        seats = (
            Seat(self.seats[index].player_id, _chosen(self.rules, code), None, self.wins(index)),
            Seat(self.seats[1 - index].player_id, earlier_wins=self.wins(1 - index)),
        )
        return Duel(id, self.rules, seats, previous_id=self.id)

    def followed_by(self, rematch_id: str | None) -> "Duel":
        return replace(self, rematch_id=rematch_id)

    def require_deletable(self) -> None:
        """Its maker can withdraw it, and the player who is offered a rematch can decline that."""
        if not self.is_waiting:
            raise NotAllowedInDuel("A duel that has begun stays. Resign your game instead.")

    def _begin(self, arriving: Seat, game_ids: Sequence[str]) -> "Duel":
        maker, guest = self.seats
        seats = (
            replace(maker, game_id=game_ids[0]),
            replace(arriving, game_id=game_ids[1], earlier_wins=guest.earlier_wins),
        )
        return replace(self, seats=seats, status=DuelStatus.IN_PROGRESS)

    def _forfeit(self, index: int, left: Seat) -> "Duel":
        seats = tuple(left if at == index else seat for at, seat in enumerate(self.seats))
        return replace(self, seats=seats)._finish(winner=1 - index)

    def _finish(self, winner: int | None) -> "Duel":
        if self.status is DuelStatus.FINISHED:
            return self
        return replace(self, status=DuelStatus.FINISHED, winner=winner)


def _chosen(rules: Rules, code: TypedCode | None) -> Code | None:
    return None if code is None else rules.secret(code)


def _outlook(game: Game) -> tuple[float, float]:
    """In how many attempts the game will be won, at best and at worst. Infinity is no win."""
    if game.status is Status.WON:
        return len(game.turns), len(game.turns)
    return _NEVER if game.is_over else len(game.turns) + 1, _NEVER
