"""`mastermind play`: its options, and which kind of play they ask for."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from mastermind_core import Rules
from mastermind_core.codes import Code
from mastermind_core.seeds import code_from
from mastermind_core.text import printable
from mastermind_tools.cli import options
from mastermind_tools.errors import CommandError
from mastermind_tools.links import server_in
from mastermind_tools.terminal.colorful import Colorful
from mastermind_tools.terminal.games import LocalGame
from mastermind_tools.terminal.screens import Pipe, Screen

if TYPE_CHECKING:
    from mastermind_tools.terminal.visit import Visit

_CHOSEN_GAMES = ("daily", "challenge", "resume")


@options.with_board()
def play(
    context: Context,
    seed: Annotated[str | None, Option(help="The same seed gives the same code.")] = None,
    reveal: Annotated[bool, Option("--reveal", help="Print the code first.")] = False,
    server: Annotated[str | None, Option(metavar="URL", help="Play on this server.")] = None,
    daily: Annotated[bool, Option("--daily", help="Play the server's code of the day.")] = False,
    challenge: Annotated[
        str | None, Option(metavar="ID", help="Play a challenge, by its id, link or join code.")
    ] = None,
    group: Annotated[
        str | None,
        Option(metavar="ID", help="Join a group, by its id or link, and play the daily."),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Take up your latest open game.")] = False,
    name: Annotated[str | None, Option(help="Your name on the server.")] = None,
) -> None:
    """Play in the terminal, alone or on a server."""
    for place, option in enumerate(_CHOSEN_GAMES):
        others = (*_CHOSEN_GAMES[:place], *options.RULE_OPTIONS, "seed", "reveal")
        options.refuse_beside(context, option, others, "which chooses the game")
    others = ("challenge", "resume", *options.RULE_OPTIONS, "seed", "reveal")
    options.refuse_beside(context, "group", others, "which plays the daily")
    link, pasted = None, challenge or group or ""
    if server is None and (server := server_in(pasted)):
        link = f"--{'challenge' if challenge else 'group'} {shlex.quote(pasted)}"
    if server is None and (remote := options.given(context, *_CHOSEN_GAMES, "group", "name")):
        raise CommandError(f"{remote[0]} needs --server, such as --server http://localhost:8000")
    rules = options.rules_of(context)
    code = None if seed is None else code_from(seed, rules)
    screen = Colorful() if sys.stdin.isatty() and sys.stdout.isatty() else Pipe()
    if server is None:
        _play_alone(screen, rules, code, reveal)
        return
    with _visiting(server, screen, name, link) as visit:
        if group is not None:
            visit.join_group(group)
        if daily or group is not None:
            visit.play_daily()
        elif challenge is not None:
            visit.play_challenge(challenge)
        elif resume:
            visit.resume()
        else:
            visit.play_new(rules, code, reveal=reveal)


def _play_alone(screen: Screen, rules: Rules, code: Code | None, reveal: bool) -> None:
    while True:
        screen.play(game := LocalGame(rules, code, reveal=reveal))
        if not (game.is_over and screen.wants_another()):
            return
        code = None


@contextmanager
def _visiting(server: str, screen: Screen, name: str | None, link: str | None) -> Iterator["Visit"]:
    """`link` is the option that held a link, if the server's address was taken from that."""
    from mastermind_api.client.exchange import address_of, server_url
    from mastermind_tools.cli.servers import connect
    from mastermind_tools.terminal.account import sign_in
    from mastermind_tools.terminal.memory import Memory
    from mastermind_tools.terminal.visit import Visit

    memory = Memory(address_of(server_url(server)))
    with connect(server) as client:
        # Anybody can send a link, so its server never gets a token that is not its own.
        token = "" if link else os.environ.get("MASTERMIND_TOKEN", "").strip()
        sign_in(client, memory, screen, name, token)
        visit = Visit(client, memory, screen, name)
        with suppress(KeyboardInterrupt):  # It may also come while a request is under way.
            yield visit
    # In a pipe, the end of the input adds no line to those that scripts expect.
    if visit.how_to_return and (screen.has_quit or isinstance(screen, Colorful)):
        screen.say("Nothing is lost. To go on:")
        again = f"--server {shlex.quote(server)} {visit.how_to_return}"
        print(printable(f"mastermind play {link or again}"))
