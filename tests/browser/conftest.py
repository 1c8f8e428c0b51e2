import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks import driver

PROJECTOR = {"width": 1280, "height": 720}
HOST_KEY = "a-key-for-these-tests"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if driver.chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium is on PATH.")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def address(browser, home):
    with driver.serving(home) as server:
        yield server.address


@pytest.fixture(scope="session")
def tab(browser, address):
    """One for all tests: a new tab takes three times as long to load the app's scripts."""
    with browser.new_context(base_url=address) as context:
        context.set_default_timeout(120_000)
        yield context.new_page()


@pytest.fixture
def page(tab):
    """At a projector's size: `page.goto("/map?corpus=bank")`."""
    tab.set_viewport_size(PROJECTOR)
    yield tab
    assert driver.errors(tab) == []


@pytest.fixture(scope="session")
def class_home(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="session")
def class_address(class_home):
    with driver.serving(class_home, GLOVELAB_CLASS="1", GLOVELAB_HOST_KEY=HOST_KEY) as server:
        yield server.address


@pytest.fixture
def visit(browser, class_address):
    """visit("/map") is a new visitor to a class."""
    with ExitStack() as stack:

        def new_visitor(path):
            context = stack.enter_context(browser.new_context(base_url=class_address))
            context.set_default_timeout(120_000)
            page = context.new_page()
            page.goto(path)
            return page

        yield new_visitor
