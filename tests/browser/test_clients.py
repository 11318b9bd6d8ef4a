"""The browser as a client of the API."""

from playwright.sync_api import expect

PLAY_WITH_FORM_DATA = """async () => {
    const post = async (path, fields) => {
        const body = new FormData();
        for (const [name, value] of Object.entries(fields)) body.append(name, value);
        return (await fetch(path, { method: "POST", body })).json();
    };
    const game = await post("/games", { code: "BFEBA", max_attempts: "" });
    const won = await post(`/games/${game.id}/guesses`, { guess: "BFEBA" });
    return [won.status, (await post("/games", {})).code_size];
}"""


def test_a_game_is_won_with_form_data(visit):
    assert visit().page.evaluate(PLAY_WITH_FORM_DATA) == ["won", 4]


def test_the_page_plays_behind_a_proxys_login(visit, nginx):
    url, server = nginx
    visitor = visit(f"{url}/", server)
    expect(visitor.page.locator("#rules")).not_to_be_empty()
    visitor.rig("BFEB")
    visitor.play("ABCD", "BFEB")
    expect(visitor.page.locator("#review")).to_be_visible()


def test_a_challenge_in_digits_and_emoji_can_be_played(visit, sqlite_api):
    challenge = sqlite_api.new_challenge(sqlite_api.new_player(), colors="01🔴", code="1🔴")
    visitor = visit(f"{sqlite_api.base_url}/#challenge={challenge}")
    visitor.join("Ada")
    expect(visitor.row).to_be_visible()
    visitor.play("01")
    visitor.page.keyboard.press("1")
    visitor.page.locator("#controls .palette [data-color='🔴']").click()
    visitor.page.locator("#submit").click()
    expect(visitor.page.locator("#outcome")).to_have_text("Solved in 2 attempts!")
