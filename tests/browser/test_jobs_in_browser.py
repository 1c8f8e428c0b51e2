"""A class, in which Ann starts a run of hours."""

import re

from playwright.sync_api import expect

from benchmarks import driver
from tests.browser.conftest import HOST_KEY

HOURS = "/train?corpus=sotu&model=skipgram~epochs-10000"
UNDER_WAY = re.compile(r"Epoch \d+ of 10000 · about")


def main(page):
    return page.get_by_test_id("stMain")


def start_hours(visit, path):
    ann = visit(path)
    main(ann).get_by_text(re.compile(r"would take about [\d,]+ (min|hours|days)")).wait_for()
    main(ann).get_by_role("button", name="Start anyway").click()
    main(ann).get_by_text(UNDER_WAY).wait_for()
    return ann


def test_a_run_of_hours_asks_blocks_nobody_and_can_be_stopped_by_the_host(visit):
    ann = start_hours(visit, HOURS)
    driver.go(ann, "Exercises")
    expect(ann.get_by_test_id("stSidebar").get_by_role("button", name="Stop")).to_be_in_viewport()

    bob = visit("/train?corpus=sotu&model=skipgram~dim-2~epochs-1")
    main(bob).get_by_text(re.compile("vectors in")).wait_for()
    expect(bob.get_by_role("button", name="Stop")).to_have_count(0)
    bob.goto("/host?key=a-guess")
    main(bob).get_by_text("This page is only for the host").wait_for()

    host = visit(f"/host?key={HOST_KEY}")
    host.goto("/host?show=jobs")
    main(host).get_by_text("10,000 epochs").wait_for()
    assert HOST_KEY not in host.url + host.content() + host.evaluate("document.cookie")
    main(host).get_by_role("button", name="Stop").click()
    main(host).get_by_text("No job is running").wait_for()

    ann.goto(HOURS)
    main(ann).get_by_text("was stopped by the host").wait_for()
    main(ann).get_by_role("button", name="Show what it learnt").click()
    main(ann).get_by_text("What was learnt is kept").wait_for()
    assert driver.errors(ann) == driver.errors(host) == []


def test_a_corrected_run_goes_first_and_stop_ends_the_one_that_bob_has_left(visit):
    path = f"{HOURS}~seed-2"
    ann, bob = start_hours(visit, path), visit(path)
    main(bob).get_by_text(UNDER_WAY).wait_for()
    bob.close()

    ann.get_by_label("Dimension", exact=True).fill("3")
    ann.get_by_label("Epochs", exact=True).fill("1")
    main(ann).get_by_role("button", name=re.compile("Train$")).click()
    main(ann).get_by_text("vectors in").wait_for()
    sidebar = ann.get_by_test_id("stSidebar")
    sidebar.get_by_text("10,000 epochs").wait_for()
    sidebar.get_by_role("button", name="Stop").dblclick()
    sidebar.get_by_text("10,000 epochs").wait_for(state="detached")

    ann.goto(path)
    main(ann).get_by_text("was stopped").wait_for()
    host = visit(f"/host?key={HOST_KEY}")
    host.goto("/host?show=jobs")
    main(host).get_by_text("No job is running").wait_for()
    assert driver.errors(ann) == []
