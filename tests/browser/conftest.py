import os

import pytest

from benchmarks import driver


@pytest.fixture(scope="session")
def browser():
    if driver.chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium is on PATH.")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    with driver.serving(tmp_path_factory.mktemp("home")) as server:
        yield server.address


@pytest.fixture
def page(browser, address):
    """A new visitor at a projector's size: `page.goto("/map?corpus=bank")`."""
    with browser.new_context(base_url=address, viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        yield page
        assert driver.errors(page) == []
