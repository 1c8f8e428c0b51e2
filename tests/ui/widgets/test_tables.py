import csv
import io

import pandas as pd

from ui.widgets.tables import csv_bytes


def test_csv_keeps_accents_and_makes_no_formulas():
    words = ["café", "=1+1", "+1", "-ing", "@home", 'say "a, b"']
    data = csv_bytes(pd.DataFrame({"=word": words, "change": [-1.5] * 6}))
    assert data.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert header == ["'=word", "change"]
    assert [row[0] for row in rows] == ["café", "'=1+1", "'+1", "'-ing", "'@home", 'say "a, b"']
    assert {row[1] for row in rows} == {"-1.5"}


def test_a_negative_number_stays_a_number_also_where_it_is_written_as_text():
    numbers, formulas = ["-0.79", "-12.5%", "-3e-05", "-1,200", "–"], ["-1+1", "-2 to 3"]
    data = csv_bytes(pd.DataFrame({"score": numbers + formulas}))
    _, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert [row[0] for row in rows] == [*numbers, "'-1+1", "'-2 to 3"]


def test_a_table_made_in_blocks_has_one_header():
    table = pd.DataFrame({"word": ["=a", "b", "c"], "count": [1, 2, 3]})
    assert csv_bytes(iter([table[:2], table[2:]])) == csv_bytes(table)
