"""Which games are played on a server, and what is said between them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from mastermind_api.client import Challenge, Client, Game, GameSummary, ProblemError
from mastermind_api.client.calls import RuleOptions
from mastermind_api.wire.games import rules_shown_in
from mastermind_core import Rules, Status, daily
from mastermind_core.codes import Code
from mastermind_core.text import counted
from mastermind_tools.errors import CommandError
from mastermind_tools.links import challenge_in, group_id_in
from mastermind_tools.terminal import league, lobby
from mastermind_tools.terminal.account import require_player
from mastermind_tools.terminal.memory import Memory
from mastermind_tools.terminal.screens import Screen
from mastermind_tools.terminal.server_game import ServerGame


@dataclass
class Visit:
    client: Client
    memory: Memory
    screen: Screen
    name: str | None = None  # From `--name`.
    # `--resume` or `--challenge ID`, while a game is unfinished. `play` prints it on leaving.
    how_to_return: str | None = None

    def play_new(self, rules: Rules, code: Code | None, *, reveal: bool) -> None:
        while True:
            # A server never reveals a code, so for --reveal the client chooses it.
            code = rules.secret(code) if reveal else code
            game = self.client.create_game(code=code, **_options_for(rules))
            if self.client.token is None:  # No list has a game without a player.
                with suppress(OSError):
                    self.memory.keep("game", game.id)
            if not (self._play(game, code if reveal else None) and self.screen.wants_another()):
                return
            code = None

    def play_daily(self) -> None:
        """Of the date here, as on the page."""
        require_player(self.client, self.memory, self.screen)
        self.play_challenge(daily.id_of(self.client.server_time().astimezone().date()))

    def join_group(self, pasted: str) -> None:
        group = self.client.group(group_id_in(pasted))  # First, so a wrong id registers nobody.
        require_player(self.client, self.memory, self.screen)
        if not group.is_member:
            self.client.join_group(group.id)
            self.screen.say(f"You have joined {group.name}.")

    def play_challenge(self, pasted: str) -> None:
        challenge = challenge_in(self.client, pasted)  # First, so that a wrong id registers nobody.
        if not challenge.closed:
            require_player(self.client, self.memory, self.screen)
        if not (challenge.closed or daily.date_of(challenge.id)):
            self.how_to_return = f"--challenge {challenge.id}"
            challenge = lobby.enter(self.client, self.screen, challenge, self.name)
            self.how_to_return = None
        if challenge.closed:
            self.screen.say(f"{_title_of(challenge)} has closed.")
            self._show_rank(challenge)
            return
        rounds = self._rounds_to_play(challenge)
        if not rounds:
            self.screen.say(f"{_title_of(challenge)}: you have played it already.")
            self._show_rank(challenge)
        for number in rounds:
            which = f"round {number} of {challenge.rounds}"
            self.how_to_return = f"--challenge {challenge.id}"
            if number != rounds[0] and not self.screen.agrees(f"Play {which}?", in_a_pipe="yes"):
                return
            game = self.client.join(challenge.id, round=number)
            self.screen.say(_title_of(challenge) + (f", {which}" if challenge.rounds > 1 else ""))
            if closes_at := self.client.challenge(challenge.id).closes_at:
                self.screen.say(f"It closes on {closes_at.astimezone():%d %B at %H:%M}.")
            if not self._play(game, closes_at=closes_at):
                return
            self._show_rank(challenge)
        self._offer_another(rules_shown_in(challenge))

    def resume(self) -> None:
        if (
            latest := max(self._open_games(), key=lambda one: one.created_at, default=None)
        ) is None:
            raise CommandError("You have no open game on this server.")
        if latest.challenge:
            self.play_challenge(latest.challenge)
        elif self._play(self.client.game(latest.id)):
            self._offer_another(rules_shown_in(latest))

    def _play(
        self, game: Game, revealed: Code | None = None, closes_at: datetime | None = None
    ) -> bool:
        """Whether it was played to its end."""
        shown = ServerGame(self.client, game, closes_at)
        shown.revealed, self.how_to_return = revealed, "--resume"
        self.screen.play(shown)
        if shown.is_over:
            self.how_to_return = None
        return shown.is_over

    def _offer_another(self, rules: Rules) -> None:
        if self.screen.wants_another():
            self.play_new(rules, None, reveal=False)

    def _rounds_to_play(self, challenge: Challenge) -> list[int]:
        """The open ones first, the latest of them first, as their clocks are running."""
        begun = {game.round or 1: game.status for game in self.client.games(challenge=challenge.id)}
        open_rounds = [number for number, status in begun.items() if status == Status.IN_PROGRESS]
        return open_rounds + [n for n in range(1, challenge.rounds + 1) if n not in begun]

    def _open_games(self) -> Iterator[GameSummary]:
        """The one without a player, and the player's latest that still takes guesses."""
        if game_id := self.memory.recall("game"):
            with suppress(ProblemError):  # It may have been pruned.
                if (game := self.client.game(game_id)).status == Status.IN_PROGRESS:
                    yield game
        for own in self.client.games(status=Status.IN_PROGRESS) if self.client.token else ():
            with suppress(ProblemError):  # Its challenge may have been deleted.
                if own.challenge is None or self.client.challenge(own.challenge).can_guess:
                    yield own
                    return

    def _show_rank(self, challenge: Challenge) -> None:
        if day := daily.date_of(challenge.id):
            winner = self.client.leaderboard(challenge.id, limit=1).you
            rank = f"Your rank is {winner.rank}. " if winner else ""
            self.screen.say(
                f"{rank}Your streak is {counted(self.client.me().daily_streak, 'day')}."
            )
            league.show(self.client, self.screen, day)
        elif (standings := self.client.standings(challenge.id, limit=1)).hidden:
            self.screen.say("The host has hidden the standings until it closes.")
        elif (you := standings.you) and not you.won:
            self.screen.say("You have won no round, and so have no rank.")
        elif you:
            wins = f"{counted(you.won, 'win')} in {counted(you.attempts, 'attempt')}"
            self.screen.say(f"Your rank is {you.rank}, with {wins}.")
            if challenge.closed:
                self._show_fair_rank(challenge)

    def _show_fair_rank(self, challenge: Challenge) -> None:
        with suppress(ProblemError):  # The board may be too large for the solver.
            report = self.client.report(challenge.id)
            if (you := report.you) and not report.pending:
                figure = f"{you.expected_attempts:.2f} attempts a win"
                self.screen.say(f"With the luck taken out it is {you.rank}, with {figure}.")


def _title_of(challenge: Challenge) -> str:
    if day := daily.date_of(challenge.id):
        return f"The daily of {day}"
    return challenge.name or "The challenge"


def _options_for(rules: Rules) -> RuleOptions:
    own_colors: RuleOptions = {"colors": list(rules.colors)} if rules.palette else {}
    return own_colors | RuleOptions(
        code_size=rules.code_size,
        nb_colors=rules.nb_colors,
        color_names=rules.color_names,
        max_attempts=rules.max_attempts,
        allow_repeats=rules.allow_repeats,
        repeats_in_guesses=rules.repeats_in_guesses,
        hard_mode=rules.hard_mode,
    )
