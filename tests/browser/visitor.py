import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.helpers import sql

_TOO_WIDE = """() => [...document.querySelectorAll("html, dialog, .board, .panel, button, nav a")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1)
    .map((node) => node.outerHTML.slice(0, 80))
"""
_HIDDEN_BUT_ON_FOCUS = """() => void Object.defineProperty(
    document, "hidden", {get: () => window.event?.type !== "focus", configurable: true})"""
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
USUAL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
LAPTOP = {"viewport": {"width": 1366, "height": 650}}


class Visitor:
    """Someone at the page."""

    def __init__(self, page, server, errors=None):
        self.page, self.server, self.errors = page, server, [] if errors is None else errors
        self.title, self.forgiven = page.locator("#title"), []
        self.row = page.locator("#board .current .pegs")
        self.played, self.message = page.locator("#board .played"), page.locator("#message")
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def menu(self, name):
        """Chooses it in the header, where a narrow screen has it behind a button."""
        if self.button("Menu").is_visible():
            self.button("Menu").click()
        self.page.get_by_role("navigation").get_by_text(name, exact=True).click()

    def open(self, url=""):
        self.page.goto(url if "://" in url else f"{self.server.url}/{url}")
        expect(self.page.locator("main[class] #title")).to_be_attached()
        return self

    def another_tab(self, url=""):
        tab = Visitor(self.page.context.new_page(), self.server, self.errors)
        return tab.open(url)

    def come_back(self):
        """Returns to the window, which makes the page ask now and not at its next poll."""
        self.page.evaluate("dispatchEvent(new Event('focus'))")
        return self

    def stop_polling(self):
        """From now on the page asks only after an action, and on `come_back`."""
        self.page.evaluate(_HIDDEN_BUT_ON_FOCUS)

    def poll_again(self):
        self.page.evaluate("delete document.hidden")
        return self.come_back()

    def sees(self, text, place="#view"):
        expect(self.come_back().page.locator(place)).to_contain_text(text)

    def follow(self, name, title):
        self.link(name).click()
        expect(self.page.locator("#title")).to_contain_text(title)

    def open_my_games(self):
        self.menu("My games")
        expect(self.title).to_have_text("My games")

    def resume(self, entry):
        self.open_my_games()
        self.page.get_by_role("button", name=entry).first.click()
        expect(self.page.locator("#title")).not_to_have_text(re.compile("My games|Loading"))

    def name(self, name):
        self.page.get_by_label("What is your name?").fill(name)
        self.page.locator("#name-prompt").get_by_role("button", name="Save").click()
        expect(self.page.locator("#name-prompt")).to_be_hidden()

    def join(self, name):
        self.page.get_by_label("Your name", exact=True).fill(name)
        self.page.locator("#entry, #join").get_by_role("button").click()

    def set_code(self, code):
        for color in code:
            self.page.locator(f".code-choice .palette [data-color='{color}']").click()

    def figure(self, name):
        return self.page.locator(".figures div", has=self.page.get_by_text(name, exact=True))

    def begin(self):
        """The home page makes its game only at the first move, or to let others watch it."""
        if self.page.locator("[data-unmade]").count():
            self.page.locator(".secret button").first.dispatch_event("click")
            self.page.locator("dialog .actions button").last.dispatch_event("click")
        return self

    def newest(self, column):
        """Of the server's newest game."""
        self.begin()
        query = f"SELECT {column} FROM games ORDER BY number DESC LIMIT 1"
        return sql(self.server.database_url, query)[0][0]

    def type(self, guess):
        self.page.keyboard.type(guess.lower())
        self.page.keyboard.press("Enter")

    def play(self, *guesses):
        for guess in guesses:
            before = self.played.count()
            self.type(guess)
            expect(self.played).to_have_count(before + 1)
            # A poll may show the guess before its own reply arrives, and keys wait until then.
            expect(self.page.locator("[data-sending]")).to_have_count(0)

    def rig(self, code):
        """Gives the newest game this code, so that a test knows its scores."""
        self.begin()
        newest = "SELECT max(number) FROM games"
        sql(
            self.server.database_url,
            f"UPDATE games SET code = :c WHERE number = ({newest})",
            c=code,
        )

    def start(self, preset, rules, clock="No clock"):
        self.menu("New game")
        self.page.get_by_role("radio", name=preset).check()
        self.page.get_by_label("Clock").select_option(clock)
        self.button("Start").click()
        expect(self.page.get_by_role("dialog")).to_be_hidden()
        expect(self.page.locator("#rules")).to_have_text(rules)

    def copied_link(self):
        self.button("Copy").click()
        expect(self.page.locator("#share-status")).to_have_text("Copied.")
        return self.clipboard()

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def forgive(self, *texts):
        """Chromium itself logs an error for each request that a test makes fail."""
        self.forgiven += texts

    def unforgiven_errors(self):
        return [error for error in self.errors if not any(text in error for text in self.forgiven)]

    def check_usability(self):
        expect(self.page.locator("[data-busy]")).to_have_count(0)  # A busy button is dimmed.
        findings = Axe().run(self.page).response["violations"]
        assert [(f["id"], f["nodes"][0]["html"]) for f in findings] == []
        self.check_width()

    def check_width(self):
        assert self.page.evaluate(_TOO_WIDE) == []
