import csv
import sys

import pytest
from playwright.sync_api import expect

from benchmarks import driver, hostile_files, hostile_uploads
from benchmarks.hostile_files import LONG_TABLE, LONG_TABLE_HITS, NUMBERS_TABLE


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")
def test_hostile_files_do_not_disturb_another_visitor(browser, tmp_path):
    files = hostile_files.write_all(tmp_path)
    long_table, numbers = files.pop(LONG_TABLE), files.pop(NUMBERS_TABLE)
    with (
        hostile_uploads.capped_class(tmp_path / "home") as server,
        browser.new_context() as context,
        hostile_uploads.turning_pages(server.address, pause=1) as turns,
    ):
        context.set_default_timeout(120_000)
        page = context.new_page()

        warnings = hostile_uploads.upload(page, server.address, [*files.values()])
        expect(page.locator(".st-key-about")).to_contain_text("river")
        assert "3 of 7" in warnings and warnings.count("200 levels deep") == 2
        assert "shared-string.xlsx: With every repeat written out" in warnings
        assert driver.errors(page) == []

        hostile_uploads.upload(page, server.address, [long_table])
        lines = hostile_uploads.download_lines(page).read_text("utf-8-sig").splitlines()
        assert next(csv.reader(lines)) == ["left", "match", "right", "document"]
        assert len(lines) == 1 + LONG_TABLE_HITS and driver.errors(page) == []

        hostile_uploads.upload(page, server.address, [numbers])
        expect(page.locator(".spreads")).to_contain_text("5% missing")
        assert driver.errors(page) == []
    assert len(turns) >= 3 and [error for turn in turns for error in turn.errors] == []
