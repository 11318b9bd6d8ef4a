"""Who plays on a server."""

import sys

from mastermind_api.client import Client, ProblemError
from mastermind_core.text import printable
from mastermind_tools.terminal.memory import Memory
from mastermind_tools.terminal.screens import Screen

_USUAL_NAME = "Player"


def sign_in(client: Client, memory: Memory, screen: Screen, name: str | None, given: str) -> None:
    """With the `given` token, or any saved one. A name renames that player, or makes one."""
    client.token = given or memory.recall("token")
    try:
        profile = client.me() if client.token else None
    except ProblemError as problem:
        if given or problem.error != "invalid-token":
            raise
        print("This server no longer knows the player that was saved for it.", file=sys.stderr)
        client.token = profile = None
    if name is not None and profile is None:
        _register(client, memory, name)
    elif name is not None and profile and (now := client.rename(name).name) != profile.name:
        screen.say(f"{profile.name} is now named {now}.")


def require_player(client: Client, memory: Memory, screen: Screen) -> None:
    while client.token is None:
        name = screen.answer_to("Your name, as others will see it:", in_a_pipe="")
        if name is None:
            raise KeyboardInterrupt
        try:
            _register(client, memory, name.strip() or _USUAL_NAME)
        except ProblemError as problem:
            if problem.error != "invalid-request" or not name:
                raise
            screen.say(f"The {problem.detail}")


def _register(client: Client, memory: Memory, name: str) -> None:
    token = client.register(name).token
    try:
        if earlier := memory.recall("token"):  # Its server may come back to this address.
            memory.keep("earlier-token", earlier)
        memory.keep("token", token)
    except OSError as error:
        advice = f"To stay this player, set MASTERMIND_TOKEN={token}"
        print(printable(f"Cannot save your token: {error.strerror}. {advice}"), file=sys.stderr)
