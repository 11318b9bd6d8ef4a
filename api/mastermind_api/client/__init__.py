"""A typed client for the service, with timeouts and safe retries."""

from mastermind_api.challenges.schemas import Challenge, Leaderboard, Standing
from mastermind_api.client.calls import Client
from mastermind_api.client.errors import ClientError, ProblemError, Unreachable
from mastermind_api.games.schemas import Game, GameSummary, Guess, GuessResult, WatchedGame
from mastermind_api.players.schemas import NewPlayer, Profile
from mastermind_api.solving.schemas import Analysis, Hint

__all__ = [
    "Analysis",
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
