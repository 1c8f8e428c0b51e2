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
