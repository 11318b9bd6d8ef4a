"""A typed client for the service, with timeouts and safe retries."""

from mastermind_api.client.clients import AsyncClient, Client
from mastermind_api.client.errors import ClientError, ProblemError, Unreachable
from mastermind_api.wire.challenges import (
    Challenge,
    ContestReport,
    Entrant,
    HostedGame,
    JoinCode,
    Leaderboard,
    RemovedPlayer,
    ReportRow,
    Standing,
    Standings,
)
from mastermind_api.wire.duels import Duel
from mastermind_api.wire.games import Game, GameSummary, Guess, GuessResult, WatchedGame
from mastermind_api.wire.groups import Group, GroupRow, GroupStandings, MemberGame
from mastermind_api.wire.news import News
from mastermind_api.wire.players import Daily, NewPlayer, PlayerSummary, Profile, User
from mastermind_api.wire.solving import Analysis, Hint, HistoryAnalysis, Puzzle

__all__ = [
    "Analysis",
    "AsyncClient",
    "Challenge",
    "Client",
    "ClientError",
    "ContestReport",
    "Daily",
    "Duel",
    "Entrant",
    "Game",
    "GameSummary",
    "Group",
    "GroupRow",
    "GroupStandings",
    "Guess",
    "GuessResult",
    "Hint",
    "HistoryAnalysis",
    "HostedGame",
    "JoinCode",
    "Leaderboard",
    "MemberGame",
    "NewPlayer",
    "News",
    "PlayerSummary",
    "ProblemError",
    "Profile",
    "Puzzle",
    "RemovedPlayer",
    "ReportRow",
    "Standing",
    "Standings",
    "Unreachable",
    "User",
    "WatchedGame",
]
