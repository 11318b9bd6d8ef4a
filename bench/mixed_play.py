"""Players who use every feature."""

import asyncio
import random

from bench.table import Json, Table, Told

_CODES = [first + second for first in "ABC" for second in "ABC"]
_SMALL_BOARD: Json = {"code_size": 2, "nb_colors": 3, "max_attempts": 5}
_CLOCKS: list[Json] = [{}, {}, {"guess_time_limit": 1}, {"time_limit": 1}]
_ROUNDS = 3
_CONTEST_CODES: list[Json] = [{}, {"seed": 1}, {"same_codes": False}]
_TOKENS = "/players/me/tokens"
_HOSTS_CHANGES: list[Json] = [
    *({"closed": closed} for closed in (True, False, False)),
    *({name: value} for name in ("joinable", "hide_standings") for value in (True, False)),
]
_SHUT_OUT = (403, 409)
_NO_MORE_GUESSES = ("challenge-closed", "removed-from-challenge", "not-your-game")


async def sit(table: Table, chance: random.Random) -> None:
    """Plays as one new player after another, until the run ends."""
    while not table.is_closing:
        player = await _register(table, chance)
        for _ in range(chance.randint(1, 6)):
            pastimes = [_alone, _alone, _daily, _contest, _contest, _forgotten, _duel, _computer]
            pastimes += [_group, _bot]
            await chance.choice(pastimes)(table, chance, player)
        if chance.random() < 0.2:  # On to another device.
            player |= await table.ask(chance, "POST", _TOKENS, token=player["token"])
            await table.ask(chance, "DELETE", _TOKENS, token=player["token"])
        await table.ask(chance, "GET", "/players/me", token=player["token"])
        await _maybe_erase(table, chance, player)


def _rules(chance: random.Random) -> Json:
    return _SMALL_BOARD | chance.choice(_CLOCKS)


async def _register(table: Table, chance: random.Random) -> Json:
    return await table.ask(chance, "POST", "/players", {"name": "Player"})


async def _maybe_erase(table: Table, chance: random.Random, player: Json) -> None:
    if chance.random() < 0.2:
        await table.ask(chance, "DELETE", "/players/me", token=player["token"], also=(401,))
        table.ledger.erased.add(player["id"])


async def _alone(table: Table, chance: random.Random, player: Json) -> None:
    token = chance.choice(["", player["token"]])
    game = await table.twice(chance, "/games", _rules(chance), token)
    if game["deadline"] and chance.random() < 0.3:  # Left for a sweep to end.
        table.ledger.games[game["id"]] = Told(game["player_id"], status="lost")
        return
    await _play(table, chance, game, token)
    if chance.random() < 0.1:
        await table.ask(chance, "DELETE", f"/games/{game['id']}", token=token, also=(404,))
        table.ledger.deleted.add(game["id"])


async def _daily(table: Table, chance: random.Random, player: Json) -> None:
    joining = {"challenge": f"daily-2026-{chance.randint(1, 9):02}-{chance.randint(1, 28):02}"}
    game = await table.twice(chance, "/games", joining, player["token"])
    await _play(table, chance, game, player["token"])


async def _group(table: Table, chance: random.Random, player: Json) -> None:
    """Joins one of the newest, whose owner may be erased meanwhile, and plays today's daily."""
    token, groups = player["token"], table.ledger.groups
    if not groups or chance.random() < 0.3:
        groups.append((await table.twice(chance, "/groups", {"name": "Group"}, token))["id"])
    path = f"/groups/{(group_id := chance.choice(groups[-2:]))}"
    if "error" in await table.ask(chance, "PUT", f"{path}/members/me", token=token, also=(404,)):
        return  # It went with its owner, as it had no member.
    table.ledger.members.add(membership := (group_id, player["id"]))
    game = await table.twice(chance, "/games", {"challenge": "daily"}, token)
    await _play(table, chance, game, token)
    asked = f"{path}/standings?to_date={game['challenge'].removeprefix('daily-')}"
    if (await table.ask(chance, "GET", asked, token=token))["you"]["played"] != 1:
        table.surprises.append("A group's table missed a daily.")
    if chance.random() < 0.3:
        await table.ask(chance, "DELETE", f"{path}/members/me", token=token, also=(404,))
        table.ledger.members.discard(membership)


async def _bot(table: Table, chance: random.Random, bot: Json) -> None:
    """Asks for one user and one group twice at once, and joins the one to the other."""
    token, asked = bot["token"], {"name": "Name", "external_id": chance.choice("AB")}

    async def only_one(path: str) -> str:
        replies = await asyncio.gather(
            *(table.ask(chance, "POST", path, asked, token) for _ in "12")
        )
        if replies[0]["id"] != replies[1]["id"]:
            table.surprises.append(f"One external id got two answers from {path}.")
        return str(replies[0]["id"])

    user_id, group_id = await asyncio.gather(only_one("/players/me/users"), only_one("/groups"))
    table.ledger.users[bot["id"], asked["external_id"]] = user_id
    header = f"Mastermind-User: {asked['external_id']}\r\n"
    await table.ask(chance, "PUT", f"/groups/{group_id}/members/me", token=token, more=header)
    table.ledger.members.add((group_id, user_id))


async def _contest(table: Table, chance: random.Random, player: Json) -> None:
    """A round of one of the newest. Its maker goes on changing it while others play."""
    token, contests, made = player["token"], table.ledger.challenges, None
    if not contests or chance.random() < 0.2:
        asked = _rules(chance) | {"rounds": _ROUNDS} | chance.choice(_CONTEST_CODES)
        asked["waiting"] = chance.random() < 0.5
        contests.append(made := (await table.twice(chance, "/challenges", asked, token))["id"])
    contest = chance.choice(contests[-2:])
    joining = {"challenge": contest, "round": chance.randint(1, _ROUNDS)}
    if chance.random() < 0.3:
        await table.ask(
            chance, "PUT", f"/challenges/{contest}/players/me", {}, token, also=_SHUT_OUT
        )
    if "id" in (game := await table.twice(chance, "/games", joining, token, also=_SHUT_OUT)):
        await _play(table, chance, game, token)
    await table.ask(chance, "GET", f"/challenges/{contest}/standings", token=token)
    if made:
        await _host(table, chance, f"/challenges/{made}", token)


async def _host(table: Table, chance: random.Random, path: str, token: str) -> None:
    await _start(table, chance, path, token)
    for _ in range(chance.randint(0, 8)):
        await asyncio.sleep(chance.uniform(0, 0.1))
        await table.ask(chance, "PATCH", path, chance.choice(_HOSTS_CHANGES), token)
        await table.ask(chance, "GET", f"{path}/report", token=token, also=(409,))
        rows = (await table.ask(chance, "GET", f"{path}/standings", token=token))["items"]
        if rows and chance.random() < 0.5:
            entrant = f"{path}/players/{chance.choice(rows)['player_id']}"
            await table.ask(chance, "PATCH", entrant, {"name": "Renamed"}, token, also=(404,))
            for method in chance.choice([["DELETE"], ["DELETE", "PUT"], ["DELETE", "PUT"]]):
                await table.ask(chance, method, entrant, token=token, also=(404,))


async def _forgotten(table: Table, chance: random.Random, host: Json) -> None:
    """A student's entry is renamed and handed over, while they are still guessing in it."""
    asked = _SMALL_BOARD | {"rounds": _ROUNDS}
    contest = (await table.twice(chance, "/challenges", asked, host["token"]))["id"]
    table.ledger.private_challenges.append(contest)
    old, new = [await _register(table, chance) for _ in range(2)]
    games = [
        await table.twice(chance, "/games", {"challenge": contest}, one["token"])
        for one in (old, new)
    ]
    entry = f"/challenges/{contest}/players/{old['id']}"

    async def put_right() -> None:
        await table.ask(chance, "PATCH", entry, {"name": "Sam"}, host["token"])
        await table.twice(chance, f"{entry}/hand-over", {"to": new["id"]}, host["token"])

    await asyncio.gather(_play(table, chance, games[0], old["token"]), put_right())
    await _play(table, chance, games[0], new["token"])
    table.ledger.games[games[0]["id"]].player_id = new["id"]
    table.ledger.games[games[1]["id"]] = Told(old["id"])
    rows = (await table.ask(chance, "GET", f"/challenges/{contest}/standings"))["items"]
    if [(row["player_id"], row["name"], row["played"]) for row in rows] != [(new["id"], "Sam", 1)]:
        table.surprises.append(f"A hand-over left these standings: {rows}.")


async def _start(table: Table, chance: random.Random, path: str, token: str) -> None:
    """Shows the join code, waits a moment for others, and starts it."""
    codes = [await table.ask(chance, "POST", f"{path}/join-code", {}, token) for _ in range(2)]
    found = await table.ask(chance, "GET", f"/join-codes/{codes[0]['join_code']}")
    if codes[0]["join_code"] != codes[1]["join_code"] or not path.endswith(found["id"]):
        table.surprises.append("A join code changed, or led to another contest.")
    await asyncio.sleep(chance.uniform(0, 0.2))
    rows = (await table.ask(chance, "GET", f"{path}/standings", token=token))["items"]
    if found["waiting"] and any(row["started"] for row in rows):
        table.surprises.append("A round began in a contest that was waiting.")
    await table.ask(chance, "PATCH", path, {"waiting": False}, token)


async def _duel(table: Table, chance: random.Random, player: Json) -> None:
    """Both play at once, and both ask for a rematch at once."""
    guest = await _register(table, chance)
    tokens = [player["token"], guest["token"]]
    duel = await table.twice(chance, "/duels", _rules(chance) | {"code": "AB"}, tokens[0])
    await table.twice(chance, f"/duels/{duel['id']}/join", {}, tokens[1])

    async def take_part(token: str) -> None:
        own = (await table.ask(chance, "GET", f"/duels/{duel['id']}", token=token))["you"]
        await _play(
            table, chance, await table.ask(chance, "GET", f"/games/{own['game_id']}"), token
        )

    while True:
        await asyncio.gather(*map(take_part, tokens))
        duel = await table.ask(chance, "GET", path := f"/duels/{duel['id']}")
        table.ledger.duels[duel["id"]] = (duel["status"], duel["winner"])
        if chance.random() < 0.6:
            return await _maybe_erase(table, chance, guest)
        asked = (table.twice(chance, f"{path}/rematch", {}, token) for token in tokens)
        duel, other = await asyncio.gather(*asked)
        if duel["id"] != other["id"]:
            table.surprises.append("A duel got two rematches.")


async def _computer(table: Table, chance: random.Random, _: Json) -> None:
    """As a new player, whose erasure must take the duel with it."""
    player, level = await _register(table, chance), chance.choice(["easy", "medium", "hard"])
    token = player["token"]
    duel = await table.twice(chance, "/duels", _rules(chance) | {"computer": level}, token)
    game = await table.ask(chance, "GET", f"/games/{duel['you']['game_id']}")
    await _play(table, chance, game, token)
    duel = await table.ask(chance, "GET", f"/duels/{duel['id']}")
    await _maybe_erase(table, chance, player)
    if player["id"] not in table.ledger.erased:
        table.ledger.duels[duel["id"]] = (duel["status"], duel["winner"])


async def _play(table: Table, chance: random.Random, game: Json, token: str) -> None:
    told = table.ledger.games.setdefault(game["id"], Told(game["player_id"]))
    path, is_shut_out = f"/games/{game['id']}", False

    async def note_any_timeout(reply: Json) -> None:
        if (
            reply.get("error") == "game-over"
            and (await table.ask(chance, "GET", path))["timed_out"]
        ):
            told.status = "lost"

    async def guess() -> None:
        nonlocal is_shut_out
        body = {"guess": (chance.choice(_CODES) * 2)[: game["code_size"]]}
        reply = await table.twice(chance, f"{path}/guesses", body, token, also=_SHUT_OUT)
        is_shut_out |= reply.get("error") in _NO_MORE_GUESSES
        await note_any_timeout(reply)
        if attempt := reply.get("attempt"):
            if attempt in told.guesses:
                table.surprises.append(f"Two guesses were both attempt {attempt}.")
            told.guesses[attempt] = reply["guess"], reply["exact"], reply["misplaced"]
            told.status = reply["status"] if told.status == "in_progress" else told.status

    while told.status == "in_progress":
        roll = chance.random()
        if roll < 0.02 and not (game["challenge"] or game["duel"]):
            hint = await table.twice(chance, f"{path}/hints", {}, token, also=(409,))
            told.hints += "guess" in hint
        elif roll < 0.06 or is_shut_out:
            reply = await table.ask(chance, "POST", f"{path}/resign", {}, token, also=_SHUT_OUT)
            if reply.get("error") == "not-your-game":  # It has been handed over.
                return
            told.status = told.status if "error" in reply else reply["status"]
            await note_any_timeout(reply)
        elif roll < 0.12 and game["deadline"]:  # The next guess races the deadline, or the sweep.
            await asyncio.sleep(chance.uniform(0.9, 1.7))
        else:
            await asyncio.gather(*(guess() for _ in range(chance.choice([1, 1, 3]))))
    if (await table.ask(chance, "GET", path))["attempts"] != len(told.guesses):
        table.surprises.append("A game was read with other guesses than it had been given.")
