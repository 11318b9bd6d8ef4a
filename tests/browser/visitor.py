from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import sql


class Visitor:
    """Someone at the page."""

    def __init__(self, page, server):
        self.page, self.server, self.errors = page, server, []
        self.played, self.message = page.locator(".played"), page.locator("#message")
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def type(self, guess):
        self.page.keyboard.type(guess.lower())
        self.page.keyboard.press("Enter")

    def play(self, *guesses):
        for guess in guesses:
            before = self.played.count()
            self.type(guess)
            expect(self.played).to_have_count(before + 1)

    def rig(self, code):
        """Gives the newest game this code, so that a test knows its scores."""
        newest = "SELECT max(number) FROM games"
        sql(
            self.server.database_url,
            f"UPDATE games SET code = :c WHERE number = ({newest})",
            c=code,
        )

    def start(self, preset, rules):
        self.button("New game").click()
        self.page.get_by_role("radio", name=preset).check()
        self.button("Start").click()
        expect(self.page.locator("#rules")).to_have_text(rules)

    def copied_link(self):
        self.button("Copy").click()
        expect(self.page.locator("#share-status")).to_have_text("Copied.")
        return self.clipboard()

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def forgive(self, text):
        """Drops the errors that Chromium itself logs for a request that a test made fail."""
        assert any(text in error for error in self.errors)
        self.errors[:] = [error for error in self.errors if text not in error]

    def check_usability(self):
        findings = Axe().run(self.page).response["violations"]
        serious = [f for f in findings if f["impact"] in ("serious", "critical")]
        assert [(f["id"], f["nodes"][0]["html"]) for f in serious] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
