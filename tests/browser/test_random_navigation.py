"""An impatient visitor wanders through the app. No error may show, and nothing may be lost.

GLOVELAB_WANDER_STEPS=500 GLOVELAB_WANDER_SEED=7 pytest tests/browser/test_random_navigation.py
"""

import os
import random
import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as Unclickable

from benchmarks import driver
from engine.samples import samples

STEPS = int(os.environ.get("GLOVELAB_WANDER_STEPS", 12))
SEED = int(os.environ.get("GLOVELAB_WANDER_SEED", 0))
TEXT = "the red fox runs far\nthe old owl flies far\na red owl eats mice\n" * 8
TYPED = ("fox", "king", "bank", "the owl", "zzz", "", "<b>*", "3")
LARGE = [sample for sample in samples().values() if sample.tokens > 50_000]
# It deletes nothing, fetches nothing from the internet, and keeps to small texts.
AVOIDED = re.compile(
    "|".join(["for good", r"Download (\d|the model)", "anyway", *(s.title for s in LARGE)])
)
REPORT_ERRORS = """new MutationObserver(() => document
    .querySelectorAll('[data-testid="stException"], [data-testid="stAlertContentError"]')
    .forEach(error => error.textContent && reportError_(error.textContent))
).observe(document, {childList: true, subtree: true})"""


class Wanderer:
    def __init__(self, page):
        self.page, self.dice, self.pasted = page, random.Random(SEED), []
        self.main = page.get_by_test_id("stMain")

    def pick(self, locator):
        texts = locator.filter(visible=True).evaluate_all("all => all.map(e => e.textContent)")
        allowed = [text for text in texts if not AVOIDED.search(text)]
        if not allowed:
            raise Unclickable("nothing to pick")
        text = self.dice.choice(allowed)
        self.last = text
        same = locator.filter(visible=True, has_not_text=AVOIDED, has_text=text or None)
        return same.nth(self.dice.randrange(allowed.count(text)))

    def click(self, target):
        if self.dice.random() < 0.5:
            target.dblclick(delay=self.dice.choice([0, 40, 120]), timeout=3000)
        else:
            target.click(timeout=3000)

    def page_link(self):
        self.click(self.pick(self.page.locator("nav.pages summary")))
        self.click(self.pick(self.page.locator("nav.pages a")))

    def tab(self):
        self.click(self.pick(self.main.locator('[data-testid="stButtonGroup"] button')))

    def button(self):
        kinds = ("stButton", "stFormSubmitButton", "stDownloadButton", "stPopover")
        buttons = ", ".join(f'[data-testid="{kind}"] button:enabled' for kind in kinds)
        self.click(self.pick(self.main.locator(f'{buttons}, [data-testid="stPageLink"] a')))

    def choose(self):
        part = self.dice.choice([self.page.get_by_test_id("stSidebar"), self.main])
        self.pick(part.get_by_role("combobox")).click(timeout=3000)
        self.page.get_by_role("option").first.wait_for(timeout=3000)
        self.pick(self.page.get_by_role("option")).click(timeout=3000)

    def type_without_enter(self):
        box = self.pick(self.main.locator('[data-testid="stTextInput"] input:enabled'))
        box.fill(self.dice.choice(TYPED), timeout=3000)

    def back(self):
        self.page.go_back()

    def reload(self):
        self.page.reload()

    def paste(self):
        self.page.goto("/corpus?show=add&way=paste")
        driver.settle(self.page)
        self.pasted.append(f"wandered{len(self.pasted)}x")
        self.page.get_by_label("Text", exact=True).fill(f"{self.pasted[-1]} {TEXT}")
        read = self.page.get_by_role("button", name="Read the text")
        read.dblclick(delay=self.dice.choice([0, 40, 120]))
        self.page.wait_for_url(lambda url: "show=add" not in url)

    def step(self):
        often = [self.page_link, self.tab, self.button, self.choose]
        acts = [*often * 5, *[self.type_without_enter, self.back] * 3, self.reload, self.paste]
        act, self.last = self.dice.choice(acts), ""
        # What was aimed at may have gone meanwhile, as it does for people.
        with suppress(*[] if act == self.paste else [Unclickable]):
            act()
        print(act.__name__, repr(self.last), self.page.url)
        self.page.keyboard.press("Escape")
        if not self.page.url.startswith("http") or any(
            f"corpus={sample.name}" in self.page.url for sample in LARGE
        ):
            self.page.goto("/?corpus=bank")
        if self.dice.random() < 0.5:
            driver.settle(self.page)
        else:
            self.page.wait_for_timeout(self.dice.choice([0, 50, 200]))


def stored(home):
    return {path.parent.name for path in home.glob("*/*/item.zip")}


def test_wandering_shows_no_error_and_loses_nothing(browser, tmp_path, capfd):
    errors, kept = set(), set()
    with (
        driver.serving(tmp_path) as server,
        browser.new_context(base_url=server.address) as context,
    ):
        context.set_default_timeout(120_000)
        context.expose_function("reportError_", errors.add)
        context.add_init_script(REPORT_ERRORS)
        page = context.new_page()
        wanderer = Wanderer(page)
        wanderer.paste()
        for _ in range(STEPS):
            wanderer.step()
            assert not errors
            assert kept <= (kept := stored(tmp_path))
        page.goto("/saved?show=work")
        driver.settle(page)
        titles = page.get_by_test_id("stMain").locator("strong").all_inner_texts()
    assert kept and not errors
    for word in wanderer.pasted:  # once each; another reading adds its options after the dots
        assert len([title for title in titles if re.search(f"{word}.*…$", title)]) == 1, titles
    assert "Traceback" not in capfd.readouterr().err
