"""After a daily: the player's points, and how their groups did."""

from datetime import date

from mastermind_api.client import Client, Group, MemberGame
from mastermind_core import Status, daily
from mastermind_core.names import told_apart
from mastermind_core.text import counted
from mastermind_tools.terminal.screens import Screen

_MOST_NAMED = 10


def show(client: Client, screen: Screen, day: date) -> None:
    """Call it once the player's own game has ended."""
    (own,) = client.dailies(to_date=day)
    if own.in_time:
        screen.say(f"You get {counted(daily.points_for(own.status, own.attempts), 'point')}.")
    else:
        screen.say("This daily's date had passed, so it gives no points.")
    friends: dict[str, MemberGame] = {}
    for group in (group for group in client.groups() if group.is_member):
        games = list(client.group_games(group.id, date=day))
        own_id = _show_table(client, screen, group, day)
        if playing := [game for game in games if game.status == Status.IN_PROGRESS]:
            screen.say(f"  Still playing: {_listed(list(told_apart(playing).values()))}")
        friends |= {game.player_id: game for game in games if game.player_id != own_id}
    if friends and screen.agrees("See their guesses?", in_a_pipe="no"):
        for player_id, name in told_apart(list(friends.values())).items():
            screen.say(name)
            for guess in friends[player_id].guesses or ():
                screen.say(f"  {guess.exact} exact, {guess.misplaced} misplaced  ", guess.guess)


def _show_table(client: Client, screen: Screen, group: Group, day: date) -> str | None:
    """Gives the player's own id."""
    table = client.group_standings(group.id, to_date=day, limit=_MOST_NAMED)
    you, names = table.you, told_apart(table.items)
    place = f": your place is {you.rank} of {group.member_count}" if you and you.played else ""
    screen.say(group.name + place)
    for row in table.items:
        if row.played:
            screen.say(f"  {row.rank}. {names[row.player_id]}, {counted(row.points, 'point')}")
    return you.player_id if you else None


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
