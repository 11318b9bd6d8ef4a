"""Entering a contest, and waiting for its host to start it."""

import time

from mastermind_api.client import Challenge, Client
from mastermind_core.names import tagged, told_apart
from mastermind_tools.terminal.screens import Screen

_POLL_SECONDS = 1


def enter(client: Client, screen: Screen, contest: Challenge, name: str | None) -> Challenge:
    """Gives the contest as it is once the wait is over. `name` is one that was asked for."""
    if contest.entry != "entered" or (name and contest.waiting):
        client.enter(contest.id, name=name)
    elif name and client.me().name != contest.entry_name:
        screen.say(f"In this contest you stay {contest.entry_name}. Only its host can change that.")
    _tell_of_namesakes(client, screen, contest)
    if contest.waiting:
        screen.say("You are in. Waiting for the host to start.")
    while (now := client.challenge(contest.id)).waiting and now.can_guess:
        time.sleep(_POLL_SECONDS)
    return now


def _tell_of_namesakes(client: Client, screen: Screen, contest: Challenge) -> None:
    page = client.standings(contest.id, limit=200)
    everyone = list(page.items)
    while page.next:
        page = client.standings(contest.id, limit=200, cursor=page.next)
        everyone += page.items
    if (you := page.you) and told_apart(everyone).get(you.player_id) == tagged(you):
        advice = " To choose another name, use --name." if contest.waiting else ""
        screen.say(f"Another player is called {you.name}, so you are {tagged(you)}.{advice}")
