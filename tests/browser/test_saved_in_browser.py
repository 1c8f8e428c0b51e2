import numpy as np
import pytest

import engine
from benchmarks import driver
from engine.samples import samples

MARKUP = "</script><img/src=x/onerror=window.hit=1>"


def download(page, label, path):
    button = page.get_by_role("button", name=label)
    if "(about" in button.inner_text():  # earlier tests' work makes it large enough for a job
        button.click()
        button = page.get_by_role("button", name="Save the file")
    with page.expect_download() as started:
        button.click()
    started.value.save_as(path)
    return path


def test_vectors_and_a_workspace_go_out_and_come_back(page, tmp_path):
    page.goto("/saved?corpus=four-sentences")
    driver.settle(page)
    got = engine.read_vectors(download(page, "Download the vectors", tmp_path / "v.txt"))
    sample = samples()["four-sentences"]
    counts = engine.count(sample.corpus(), **vars(sample.counting))
    assert np.array_equal(got.matrix, engine.train(counts, sample.settings).vectors.matrix)

    page.goto("/saved?corpus=four-sentences&show=workspace")
    saved = download(page, "Save the workspace", tmp_path / "w.glovelab")
    page.locator('input[type="file"]').set_input_files(saved)
    page.get_by_role("button", name="Open the workspace").click()
    page.get_by_text("You already have everything").wait_for()


@pytest.mark.parametrize("pause", [0, 400])
def test_a_double_click_deletes_one_run_and_only_when_asked(page, pause):
    for seed in range(3):
        page.goto(f"/saved?corpus=four-sentences&model=glove~dim-2~epochs-3~seed-{pause + seed}")
        driver.settle(page)
    page.goto("/saved?corpus=wikipedia&show=work")
    driver.settle(page)
    buttons = page.get_by_role("button", name="Delete run")
    before = buttons.count()

    def double_click(button):
        button.hover()
        for _ in range(2):
            page.mouse.down()
            page.mouse.up()
            page.wait_for_timeout(pause)
        driver.settle(page)

    double_click(buttons.first)
    assert buttons.count() == before
    page.keyboard.press("Escape")
    buttons.first.click()
    double_click(page.get_by_role("button", name="Delete for good"))
    assert buttons.count() == before - 1
