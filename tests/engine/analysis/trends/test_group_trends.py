import numpy as np
import pandas as pd
import pytest

import engine
from engine.analysis.compare.metadata_splits import parts_by_threshold
from engine.analysis.trends.first_lead import first_lead
from engine.analysis.trends.usage_change import use_by_period
from engine.models.vectors import Vectors
from engine.text.structure import column_named

STARTS = {"early": 2003, "late": 2007, "never": 3000}


def speeches(starts=STARTS, seed=0):
    """From its start, a region says `climate` twenty times as often."""
    random, rows = np.random.default_rng(seed), []
    for region, start in starts.items():
        for year in np.repeat(range(2000, 2010), 6):
            share = 0.2 if year >= start else 0.01
            words = random.choice(["climate", "trade", "peace"], 100, p=[share, 0.5, 0.5 - share])
            rows.append((region, year, " ".join(words[: random.integers(60, 100)])))
    return pd.DataFrame(rows, columns=["region", "year", "text"])


def rates(frame):
    corpus = engine.read_corpus(frame, column="text")
    return engine.trend(corpus, "climate", by="year", period="year", groups="region")


def test_each_group_has_the_counts_of_pandas_and_the_intervals_of_its_own_text():
    frame = speeches().query("not (region == 'late' and year == 2004)")
    counted = frame.assign(hits=frame.text.str.count("climate"), year=frame.year.astype(str))
    counted["tokens"] = frame.text.str.split().str.len()
    expected = counted.groupby(["region", "year"])[["hits", "tokens"]].sum()
    table = rates(frame)
    assert table.index.names == ["region", "year"]
    assert table[["hits", "tokens"]].to_dict() == expected.to_dict()
    alone = engine.read_corpus(frame.query("region == 'late'"), column="text")
    pd.testing.assert_frame_equal(table.loc["late"], engine.trend(alone, "climate", "year", "year"))


def test_documents_without_a_group_are_reported_and_bad_groups_refused():
    frame = speeches()
    frame.loc[0, "region"] = ""
    with pytest.warns(UserWarning, match="1 of 180 documents"):
        assert len(rates(frame)) == 30
    corpus = engine.read_corpus(frame, column="text")
    for groups in ("year", "country"):
        with pytest.raises(engine.InputError, match=groups):
            engine.trend(corpus, "climate", by="year", groups=groups)


def test_the_planted_order_is_found():
    lead = first_lead(rates(speeches()))
    assert (lead.group, lead.period, lead.from_start) == ("early", "2003", False)
    assert lead.behind == {"late": "2007", "never": None}


def test_no_order_is_claimed_for_a_tie_or_for_a_group_without_text_at_the_time():
    assert first_lead(rates(speeches({"a": 2005, "b": 2005}))) is None
    lead = first_lead(rates(speeches().query("region != 'late' or year > 2005")))
    assert (lead.behind, lead.undecided) == ({"never": None}, ["late"])


def test_use_is_compared_across_categories_with_their_typical_lines():
    rows = [(r, f"the mouse ate cheese {n}") for r in ("farm", "barn", "office") for n in range(12)]
    rows += [("office", f"the mouse moved cursor {n}") for n in range(20)] + [("zoo", "a mouse")]
    corpus = engine.read_corpus(pd.DataFrame(rows, columns=["place", "text"]), column="text")
    vectors = Vectors(corpus.words, np.eye(len(corpus.words), dtype=np.float32))
    use = use_by_period(corpus, vectors, "mouse", column_named(corpus, "place"))
    assert use.table["hits"].to_dict() == {"office": 32, "farm": 12, "barn": 12}
    office = use.table.loc["office"]
    assert office.p_value <= 0.01 and "cursor" in office.company and "cursor" in office.nearest
    assert {corpus.words[corpus.tokens[at + 2]] for at in office.typical[:20]} == {"cursor"}


def test_a_threshold_before_the_common_era_is_named_as_on_trends():
    frame = pd.DataFrame({"year": ["63 BC", "62 BC", "44 BC"], "text": ["a b", "c d", "e f"]})
    parts = parts_by_threshold(engine.read_corpus(frame, column="text"), "year", "-061")
    assert (parts.names, parts.tokens) == (("year before 62 BC", "year from 62 BC"), (2, 4))
