import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor

# The first is the lightest, as it has no windows of its own to draw.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # Emulating one is slow.
NO_OPTIMISER = ["--js-flags=--no-opt --no-maglev"]  # A page lives too briefly to gain from one.
# A name for this machine that the browser does not trust as it does localhost.
CLASSROOM = ["--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server"]

expect.set_options(timeout=20_000)


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, BROWSERS))
    program = next(found, None) or pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=QUIET + NO_GPU + NO_OPTIMISER + CLASSROOM
        )


@pytest.fixture
def visit(browser, shared_server):
    """Opens the page in a browser of its own. Any console error that is left fails the test."""
    visitors = []

    def open_page(url="", server=None, player=None, **options):
        """`url` may be only what follows the server's. `player` is from `new_player`."""
        server = server or shared_server("sqlite")
        if player:
            token = json.dumps(player["Authorization"].removeprefix("Bearer "))
            stored = [{"name": "mastermind:/token", "value": token}]
            options["storage_state"] = {"origins": [{"origin": server.url, "localStorage": stored}]}
        options.setdefault("reduced_motion", "reduce")  # Drawing each frame in software is slow.
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        visitors.append(Visitor(context.new_page(), server))
        return visitors[-1].open(url)

    yield open_page
    errors = [error for visitor in visitors for error in visitor.unforgiven_errors()]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []
