import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=30_000)


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    program = next(found, None) or pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, shared_server):
    """Opens the page in a browser of its own. Any console error that is left fails the test."""
    visitors = []

    def open_page(url=None, server=None, **options):
        server = server or shared_server("sqlite")
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        visitors.append(Visitor(context.new_page(), server))
        return visitors[-1].open(url or server.url)

    yield open_page
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []
