"""Within 3 s of any change made elsewhere, an open screen shows what a reload would show.

The pages' clocks stand still but for those 3 s, so this does not depend on the machine's speed.
Their streams never deliver, as behind a proxy that buffers them.
"""

import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.visitor import Visitor
from tests.harness.server import wait_for
from tests.helpers import ADMIN

SILENT_STREAMS = """const real = fetch;
    window.fetch = (url, more) =>
        url.includes("/events") ? new Promise(() => {}) : real(url, more)"""
PICTURE = """() => {
    const attributes = (node) => node.getAttributeNames().map((n) => [n, node.getAttribute(n)]);
    const lines = (node) => !(node instanceof Element) ? [node.nodeValue] : [
        [node.nodeName, ...attributes(node).sort(), node.value, node.checked].join(" "),
        ...[...node.childNodes].flatMap(lines),
    ];
    return [...document.querySelectorAll("main, dialog:not(.news)")].flatMap(lines);
}"""


class World:
    """Ada has a game, a daily, a round in a contest, a duel with Bo, and an invitation from him."""

    def __init__(self, api, chance):
        self.api, self.chance = api, chance
        self.players = self.ada, self.bo, self.host = [api.new_player(n) for n in "ABH"]
        self.contest = api.new_challenge(self.host, rounds=3, code_size=2, max_attempts=3)
        self.duel, *sides = api.new_duel(
            self.ada, self.bo, max_attempts=3, time_limit=9 * 86_400 - 3600
        )
        self.invitation = api.post("/duels", headers=self.bo).headers["location"]
        api.new_game(self.ada)  # Or the home page would make one when `own` is deleted.
        self.own = api.new_game(self.ada, max_attempts=4)
        self.games = [(self.own, self.ada), *zip(sides, self.players, strict=False)]
        self.group = api.new_group(self.host, self.ada, self.bo)
        self.games.append((api.new_game(self.bo, challenge="daily"), self.bo))
        for challenge in ("daily", self.contest):
            self.games.append((api.new_game(self.ada, challenge=challenge), self.ada))

    def screens(self):
        """By player: each one's address, and the button that opens a dialog over it."""
        duel, invitation = (f"#duel={p.split('/')[-1]}" for p in (self.duel, self.invitation))
        contest, watch = f"#contest={self.contest}", f"#watch={self.own['watch_id']}"
        round, daily = f"#challenge={self.contest}&round=1", "#challenge=daily"
        hers = [
            ("", "Stats"),
            ("#puzzle=7", "Account"),
            daily,
            round,
            contest,
            duel,
            invitation,
            "#games",
            f"#group={self.group[8:]}&period=day",
        ]
        return [(self.ada, hers), (self.host, [contest, f"#standings={self.contest}", duel, watch])]

    def change(self):
        """Some are refused, as by then the game may be over or the player removed."""
        api, pick, path = self.api, self.chance.choice, f"/challenges/{self.contest}"
        (game, owner), anyone = pick(self.games), pick(self.players)
        entrant = f"{path}/players/{api.id_of(anyone)}"
        later = datetime.now(UTC) + timedelta(days=self.chance.randint(1, 9))
        edits = [
            {"name": pick("XYZ")},
            {"joinable": pick([True, False])},
            {"closes_at": str(later)},
            {"closed": pick([True, False, False])},
            {"hide_standings": pick([True, False])},
        ]

        def guess():
            size = api.get(f"/games/{game['id']}").json().get("code_size", 4)
            api.guess(game, pick(["AAAA", "BFEB", "CAFE", "ABCD"])[:size], owner)

        def start_a_round():
            body = {"challenge": self.contest, "round": pick([1, 2, 3])}
            if (reply := api.post("/games", json=body, headers=anyone)).is_success:
                self.games.append((reply.json(), anyone))

        def offer_or_withdraw_a_rematch():
            if offer := api.get(self.duel).json()["rematch_id"]:
                api.delete(f"/duels/{offer}", headers=self.bo)
            else:
                api.post(f"{self.duel}/rematch", headers=self.bo)

        pick(
            [
                *[guess] * 5,
                *[start_a_round, offer_or_withdraw_a_rematch] * 2,
                *[lambda: api.patch(path, json=pick(edits), headers=self.host)] * 5,
                lambda: api.request(pick(["DELETE", "PUT"]), entrant, headers=self.host),
                lambda: api.post(f"/games/{game['id']}/resign", headers=owner),
                lambda: api.post(f"/games/{game['id']}/hints", headers=owner),
                lambda: api.patch("/players/me", json={"name": pick("KLMN")}, headers=anyone),
                lambda: api.request(
                    pick(["PUT", "DELETE"]), f"{self.group}/members/me", headers=anyone
                ),
                lambda: api.post("/players/me/tokens", headers=anyone),
            ]
        )()

    def endings(self):
        """Changes that leave less to change, and so come last."""
        api, path = self.api, f"/challenges/{self.contest}"
        endings = [
            lambda: api.delete(f"{path}/players/{api.id_of(self.ada)}", headers=self.host),
            lambda: api.close_challenge(self.contest, self.host),
            lambda: api.delete(self.invitation, headers=self.bo),
            lambda: api.delete(f"/games/{self.own['id']}", headers=ADMIN),
        ]
        self.chance.shuffle(endings)
        erase_bo = lambda: api.delete("/players/me", headers=self.bo)  # noqa: E731
        return [endings, [lambda: api.delete(path, headers=self.host), erase_bo]]


def show(tab, dialog):
    expect(tab.title).not_to_have_text("Loading…")
    if dialog:
        tab.button(dialog).dispatch_event("click")  # News may be in front of it.
        expect(tab.page.locator("dialog:not(.news)")).not_to_contain_text("Loading…")


def check_against_a_reload(tab, twin, dialog):
    place = tab.page.evaluate("[history.state, '', location.href]")
    twin.page.evaluate("(place) => history.replaceState(...place)", place)
    twin.page.reload()
    show(twin, dialog)
    with suppress(TimeoutError):  # Replies may still be on their way, such as a review.
        wait_for(lambda: tab.page.evaluate(PICTURE) == twin.page.evaluate(PICTURE), 10)
        return
    assert tab.page.evaluate(PICTURE) == twin.page.evaluate(PICTURE), tab.page.url


def test_every_kind_of_screen_equals_its_reload_after_random_changes(visit, sqlite_api, effort):
    world, twins, tabs = World(sqlite_api, random.Random(22)), [], []
    for player, screens in world.screens()[: effort(1, 2)]:
        twins.append(twin := visit("#games", player=player, timezone_id="UTC"))
        twin.forgive("404")
        context = twin.page.context
        context.add_init_script(SILENT_STREAMS)
        context.clock.install()
        context.clock.pause_at(datetime.now(UTC) + timedelta(seconds=10))
        for screen in screens:
            address, dialog = (screen, None) if isinstance(screen, str) else screen
            tab = Visitor(context.new_page(), twin.server, twin.errors).open(address)
            show(tab, dialog)
            tabs.append((tab, twin, dialog))

    for changes in effort([[world.change] * 14], [*[[world.change] * 14] * 2, *world.endings()]):
        for change in changes:
            change()
        for twin in twins:
            twin.page.context.clock.run_for(3000)
        for tab in tabs:
            check_against_a_reload(*tab)


def test_what_another_tab_remembers_shows_without_waiting_for_a_poll(visit):
    me = visit()
    me.stop_polling()
    expect(me.page.locator(".first-visit")).to_have_count(1)
    me.another_tab("#challenge=daily").play("AABB")
    expect(me.page.locator(".first-visit")).to_have_count(0)
