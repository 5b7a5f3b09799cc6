"""Opens pages from disk in the system's Chromium, as a reader does."""

import shutil

import pytest

pytest.register_assert_rewrite("in_browser")


@pytest.fixture(scope="session")
def chromium():
    # A plain `pytest` collects this folder too, and must not need Playwright.
    from playwright.sync_api import sync_playwright

    # Chrome comes first, as Ubuntu's chromium is a snap, which cannot read the tests' files.
    program = shutil.which("google-chrome") or shutil.which("chromium")
    assert program, "these tests need chromium or google-chrome on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium):
    """Open a file on a screen. The test fails if a script does, or if a page asks the network."""
    tabs, faults = [], []

    def open_tab(path, screen):
        tab = chromium.new_page(**screen, offline=True)
        tabs.append(tab)
        tab.set_default_timeout(10_000)
        tab.on("pageerror", faults.append)
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("request", lambda it: it.url.startswith("file:") or faults.append(it.url))
        tab.goto(path.as_uri())
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()
    assert not faults
