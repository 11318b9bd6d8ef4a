"""Entering a contest, and waiting for its host to start it."""

import time

from mastermind_api.client import Challenge, Client
from mastermind_tools.names import tagged, told_apart
from mastermind_tools.terminal.screens import Screen

_POLL_SECONDS = 1


def enter(client: Client, screen: Screen, contest: Challenge) -> Challenge:
    """Gives the contest as it is once the wait is over."""
    if contest.entry != "entered":
        client.enter(contest.id)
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
        advice = "To choose another name, use --name."
        screen.say(f"Another player is called {you.name}, so you are {tagged(you)}. {advice}")
