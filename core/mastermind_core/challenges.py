"""Challenges: rounds that many players play, under a host. Times are in microseconds."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

from mastermind_core import join_codes
from mastermind_core.codes import Code
from mastermind_core.errors import (
    ChallengeClosed,
    ChallengeNotJoinable,
    ChallengeNotStarted,
    InvalidRules,
    NotAllowedInChallenge,
)
from mastermind_core.game import Game, Status
from mastermind_core.kinds import Kind
from mastermind_core.rules import Rules
from mastermind_core.seeds import code_of_round, key_from
from mastermind_core.standings import MAX_ROUNDS, Entrant, Entry, Totals

DAILY_PREFIX = "daily-"


@dataclass(frozen=True, slots=True, kw_only=True)
class InChallenge(Kind):
    """The kind of a game that is a player's round in a challenge."""

    challenge: str
    round_number: int = 1

    @property
    def challenge_id(self) -> str:
        return self.challenge

    @property
    def round(self) -> int:
        return self.round_number

    @property
    def spectators_see_letters(self) -> bool:
        return False  # A spectator might go on to play the same code.

    def require_hints(self) -> None:
        raise NotAllowedInChallenge("A challenge is played without hints.")

    def require_deletable(self) -> None:
        raise NotAllowedInChallenge(
            "A challenge's game cannot be deleted, as that would give a second try. "
            "Resign it instead."
        )


@dataclass(frozen=True, slots=True)
class Challenge:
    id: str
    rules: Rules
    code: Code | None = field(repr=False)  # Round 1's code. None if each player draws their own.
    rounds_key: str | None = field(default=None, repr=False)  # Derives the later rounds' codes.
    rounds: int = 1
    host_id: str | None = None
    chosen_by: str | None = None  # The host's id if they chose the codes, or else None.
    name: str | None = None
    joinable: bool = True
    closes_at: int | None = None
    closed_by_hand: bool = False  # Keeps it closed even on a server whose clock is behind.
    deleted: bool = False
    hide_standings: bool = False
    reopened_at: int | None = None  # When it was last reopened.
    waiting: bool = False  # Players can enter, but start no round until the host says so.
    join_code: str | None = field(default=None, repr=False)
    join_code_expires_at: int | None = None

    @classmethod
    def create(
        cls,
        id: str,
        rules: Rules,
        host_id: str,
        code: Code | None,
        *,
        seed: int | str | None = None,
        rounds: int = 1,
        same_codes: bool | None = None,
        waiting: bool = False,
    ) -> "Challenge":
        """`code` is the host's choice for round 1, and `seed` what derived it, if anything did."""
        if not 1 <= rounds <= MAX_ROUNDS:
            raise InvalidRules(f"rounds must be from 1 to {MAX_ROUNDS}.", "rounds")
        if same_codes is None:
            # With shared codes, one player can give up under another name, and read them.
            same_codes = code is not None or (rounds == 1 and not waiting)
        if not same_codes:
            if code is not None:
                detail = "With same_codes false every code is drawn, so send no code or seed."
                raise InvalidRules(detail, "same_codes")
            return cls(id, rules, None, None, rounds, host_id, waiting=waiting)
        if code is not None and seed is None and rounds > 1:
            raise InvalidRules("A code serves one round. For more rounds, send a seed.", "code")
        key = key_from(secrets.token_hex(32) if seed is None else seed) if rounds > 1 else None
        first, chosen_by = code or rules.secret(), code and host_id
        return cls(id, rules, first, key, rounds, host_id, chosen_by, waiting=waiting)

    @property
    def same_codes(self) -> bool:
        return self.code is not None

    def is_closed(self, now: int) -> bool:
        return self.closed_by_hand or (self.closes_at is not None and self.closes_at <= now)

    # For players.

    def require_round(self, round: int) -> None:
        if not 1 <= round <= self.rounds:
            rounds = "only round 1" if self.rounds == 1 else f"rounds 1 to {self.rounds}"
            raise InvalidRules(f"This challenge has {rounds}.", "round")

    def newcomer(self, player_id: str, name: str) -> Entrant:
        """A contest keeps the name. A daily shows its players' present ones."""
        kept = None if self.id.startswith(DAILY_PREFIX) else name
        entrant = Entrant(self.id, player_id, self.chosen_by == player_id, name=kept)
        return self.bring_up_to_date(entrant)

    def bring_up_to_date(self, entrant: Entrant) -> Entrant:
        """Applies any reopening that this entrant has missed, as one does not update every row."""
        if entrant.reopened_at == self.reopened_at:
            return entrant
        if self.same_codes and entrant.player_id == self.host_id:  # The closing showed the codes.
            entrant = replace(entrant, chose_codes=True, won_at=None)
        played = self.rounds_played(entrant.totals.played, entrant.totals.late, entrant.reopened_at)
        totals = entrant.totals._replace(played=played, late=0)
        return replace(entrant, totals=totals, reopened_at=self.reopened_at)

    def rounds_played(self, played: int, late: int, reopened_at: int | None) -> int:
        """From an entrant's saved totals. Rounds that ended late count after a reopening."""
        return played if reopened_at == self.reopened_at else played + late

    def hides_standings(self, now: int) -> bool:
        return self.hide_standings and not self.is_closed(now)

    def answers_to(self, join_code: str, now: int) -> bool:
        return join_code == self._live_join_code(now) and not self.deleted

    def admit(self, entrant: Entrant, now: int, name: str | None = None) -> Entrant:
        self.require_contest()
        if entrant.entry is not Entry.ENTERED:
            self.require_entry(entrant, now)
        elif name not in (None, entrant.name) and (not self.waiting or self.is_closed(now)):
            raise NotAllowedInChallenge(
                "Names are fixed once a contest has started. Only its host can change yours."
            )
        return replace(entrant.enter(), name=name or entrant.name)

    def require_entry(self, entrant: Entrant, now: int) -> None:
        self.require_guess(entrant, None, now)
        if not self.joinable and entrant.entry is None:
            raise ChallengeNotJoinable("The host lets no new player join this challenge.")

    def require_start(self, entrant: Entrant, now: int) -> None:
        self.require_entry(entrant, now)
        if self.waiting:
            raise ChallengeNotStarted("This challenge waits for its host to start it.")

    def start(self, entrant: Entrant, round: int, now: int) -> tuple[Game, InChallenge]:
        self.require_start(entrant, now)
        code = self.code
        if self.rounds_key is not None and round > 1:
            code = code_of_round(self.rounds_key, round, self.rules)
        kind = InChallenge(entrant.chose_codes, challenge=self.id, round_number=round)
        return Game(self.rules, code or self.rules.secret()), kind

    def require_guess(self, entrant: Entrant, game: Game | None, now: int) -> None:
        """With no game, whether the entrant may guess in any."""
        entrant.require_not_removed()
        if game is not None:
            game.require_in_progress()
        self._require_open(now)

    def time_of_move(self, now: int) -> int:
        """A move in a closed challenge is dated after the closing, so it never counts as played."""
        return max(now, (self.closes_at or 0) + 1) if self.is_closed(now) else now

    def totals_of(self, game: Game, started_at: int, updated_at: int) -> Totals:
        if game.status is Status.WON:
            return Totals(1, 1, 1, len(game.turns), (updated_at - started_at) // 1000)
        in_time = self.closes_at is None or updated_at <= self.closes_at
        ended_by_a_guess = game.status is Status.LOST and not game.timed_out
        played = ended_by_a_guess or (game.is_over and in_time)
        return Totals(started=1, played=int(played), late=int(game.is_over and not played))

    # For its host.

    def require_contest(self) -> None:
        if self.id.startswith(DAILY_PREFIX):
            raise NotAllowedInChallenge("A daily has only its leaderboard, and stays for ever.")

    def host_sees_play(self, now: int) -> bool:
        """Whether the host may see guesses and codes: not while they could use them to play."""
        knows_codes = self.chosen_by is not None or self.reopened_at is not None
        return not self.same_codes or knows_codes or self.is_closed(now)

    def change(self, name: str | None, joinable: bool | None, hide: bool | None) -> "Challenge":
        """An argument that is None leaves its field as it is."""
        asked: dict[str, Any] = {"name": name, "joinable": joinable, "hide_standings": hide}
        return replace(self, **{key: value for key, value in asked.items() if value is not None})

    def require_hand_over(self, player_id: str, to: str) -> None:
        if player_id == to or self.host_id in (player_id, to):
            raise NotAllowedInChallenge("A hand-over is between two players, and never the host.")

    def hand_over(self, lost: Entrant, found: Entrant) -> tuple[Entrant, Entrant]:
        """Two players exchange their entries, and the one who held `lost` is removed."""
        taken, left = (
            replace(lost, player_id=found.player_id),
            replace(found, player_id=lost.player_id),
        )
        return taken.enter(), left.remove()

    def set_waiting(self, waiting: bool | None) -> "Challenge":
        if waiting and not self.waiting:
            raise NotAllowedInChallenge("This challenge has started, and cannot wait again.")
        return self if waiting is None else replace(self, waiting=waiting)

    def with_join_code(self, now: int) -> "Challenge":
        """Extends the code that it has, or else draws one."""
        code = self._live_join_code(now) or join_codes.draw()
        return replace(self, join_code=code, join_code_expires_at=now + join_codes.LIFETIME)

    def schedule(self, now: int, closes_at: int | None, closed: bool | None = None) -> "Challenge":
        """Closes it, sets or clears its closing time, or reopens it. Only `closed` can reopen."""
        is_past = None if closes_at is None else closes_at <= now
        if closed is None and closes_at is None:
            return self
        if closed is None and self.is_closed(now):
            raise ChallengeClosed("This challenge has closed. To reopen it, send closed as false.")
        if closed is not None and is_past not in (None, closed):
            when = "leave it out" if closed else "it must be in the future"
            raise InvalidRules(f"closes_at disagrees with closed: {when}.", "closes_at")
        return self._close(now) if closed or is_past else self._open_until(closes_at, now)

    def delete(self, now: int) -> "Challenge":
        """Its games stay with their players, as in a closed challenge."""
        return replace(self._close(now), name=None, closed_by_hand=True, deleted=True)

    def _live_join_code(self, now: int) -> str | None:
        return self.join_code if now < (self.join_code_expires_at or 0) else None

    def _close(self, now: int) -> "Challenge":
        if self.is_closed(now):
            return self
        return replace(self, closes_at=max(now, self.reopened_at or 0), closed_by_hand=True)

    def _open_until(self, closes_at: int | None, now: int) -> "Challenge":
        # Date the reopening after every move that was made while the contest was closed.
        reopened_at = self.time_of_move(now) if self.is_closed(now) else self.reopened_at
        return replace(self, closes_at=closes_at, closed_by_hand=False, reopened_at=reopened_at)

    def _require_open(self, now: int) -> None:
        if self.is_closed(now):
            raise ChallengeClosed(
                "This challenge has closed, and takes no more games or guesses. "
                "Open rounds are kept, and go on if its host reopens it."
            )
