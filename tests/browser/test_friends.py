"""Two people at one browser, in a duel, or with a code for each other."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import USUAL_PHONE

LONG_NAME = "W" * 40


def test_a_tab_asks_when_another_signs_in_as_somebody_else_and_enters_nothing(visit, sqlite_api):
    api, ada, bo = sqlite_api, sqlite_api.new_player("Ada"), sqlite_api.new_player("Bo")
    hers = visit("#challenge=daily", player=ada)
    hers.play("AAAB")
    other = hers.another_tab(f"#link={api.post('/players/me/tokens', headers=bo).json()['token']}")
    other.button("Switch to Bo").click()
    hers.sees("Who is playing?", "#title")
    assert api.every_item("/games", bo) == []
    hers.button("Stay Ada").click()
    expect(hers.played).to_have_count(1)
    other.come_back().button("Go on as Ada").click()
    expect(other.title).to_have_text("Your game")


def test_a_duel_on_a_phone_opens_at_its_clock_whatever_the_names(visit, sqlite_api):
    api, rival = sqlite_api, sqlite_api.new_player(LONG_NAME)
    made = api.post("/duels", json={"time_limit": 600}, headers=rival)
    me = visit(f"#duel={made.json()['id']}", **USUAL_PHONE)
    me.set_code("BFEB")
    me.button("Accept").click()
    expect(me.row).to_be_visible()
    api.play(api.side(made.headers["location"], rival), "ABCD", "BFEB", headers=rival)
    me.sees("You must solve in 2")
    for part in (".heading [role=timer]", "#submit", ".watched .played .number >> nth=1"):
        expect(me.page.locator(part)).to_be_in_viewport(ratio=1)
    me.button("Show their board larger").tap()
    expect(me.page.locator("dialog .played")).to_have_count(2)
    me.open("?").follow("Go to the duel", "You 0")


def test_a_rematch_is_declined_and_what_is_said_of_it_stays_true(visit, sqlite_api):
    api, ada, bo = sqlite_api, sqlite_api.new_player("Ada"), sqlite_api.new_player("Bo")
    path, hers, his = api.new_duel(ada, bo)
    api.play(his, "BFEB", headers=bo), api.resign(hers, ada)
    me, him = (visit(f"#duel={path[7:]}", player=player) for player in (ada, bo))
    him.forgive("404")
    him.button("Rematch").click()
    him.button("Play").click()
    me.come_back().button("Decline").click()
    him.sees("The rematch was called off.")
    api.post(f"{path}/rematch", headers=ada)
    me.sees("Your rematch is waiting")
    api.post(f"{path}/rematch", headers=bo)
    me.sees("Go to the next duel")
    him.page.close()
    api.delete("/players/me", headers=bo)
    me.sees("A player who left wonYou gave up.Ada", "#result")


def test_an_invitation_fits_a_phone_warns_of_localhost_and_copy_saves_the_name(visit, sqlite_api):
    player = sqlite_api.new_player("Player 1234")
    duel = sqlite_api.post("/duels", headers=player).json()["id"]
    me = visit(f"#duel={duel}", player=player, **USUAL_PHONE)
    expect(me.page.locator(".qr")).to_be_in_viewport(ratio=1)
    me.sees("works only on this computer")
    me.page.get_by_label("What is your name?").fill("Mia")
    me.copied_link()
    expect(me.page.locator("#name-prompt")).to_be_hidden()
    assert sqlite_api.get("/players/me", headers=player).json()["name"] == "Mia"


def test_a_friends_challenge_says_who_set_it_and_ranks_no_loser(visit):
    mia = visit()
    mia.menu("Challenge")
    mia.set_code("BFEB")
    mia.page.get_by_label("Your name, so that").fill("Mia")
    mia.button("Make a link").click()
    friend = visit(mia.copied_link(), **USUAL_PHONE)
    expect(friend.title).to_have_text("Mia set you a code")
    expect(friend.page.locator("#view")).not_to_contain_text(re.compile("contest|round|host"))
    friend.join("Bo")
    expect(friend.row).to_be_visible()
    title, join = (friend.page.locator(part).bounding_box() for part in ("#title", "#join-now"))
    assert title["x"] + title["width"] <= join["x"]
    friend.button("Give up").tap()
    friend.button("Show the code").tap()
    expect(friend.page.locator("#standings tbody td")).to_have_text(
        ["\u2013", "Bo (you)", "Not solved"]
    )


def test_a_name_is_not_called_taken_before_any_news_has_come(visit, sqlite_api):
    api, player = sqlite_api, sqlite_api.new_player("Mia")
    contest = api.new_challenge(api.new_player(), name="7b", waiting=True)
    api.put(f"/challenges/{contest}/players/me", headers=player).raise_for_status()
    me = visit("#puzzle", player=player)
    me.page.route(re.compile(r"/news[/?]"), lambda route: None)
    me.open(f"?#contest={contest}").sees("Mia", "#you-are")
    assert "Another player" not in me.page.locator("#you-are").inner_text()
