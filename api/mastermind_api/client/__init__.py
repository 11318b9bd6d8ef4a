"""A typed client for the service, with timeouts and safe retries."""

from mastermind_api.client.clients import AsyncClient, Client
from mastermind_api.client.errors import ClientError, ProblemError, Unreachable
from mastermind_api.wire.challenges import Challenge, Leaderboard, Standing
from mastermind_api.wire.games import Game, GameSummary, Guess, GuessResult, WatchedGame
from mastermind_api.wire.players import NewPlayer, Profile
from mastermind_api.wire.solving import Analysis, Hint

__all__ = [
    "Analysis",
    "AsyncClient",
    "Challenge",
    "Client",
    "ClientError",
    "Game",
    "GameSummary",
    "Guess",
    "GuessResult",
    "Hint",
    "Leaderboard",
    "NewPlayer",
    "ProblemError",
    "Profile",
    "Standing",
    "Unreachable",
    "WatchedGame",
]
