"""Rates, rising words and changing uses, on bursty texts whose changes are planted."""

import warnings
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

import engine
from engine.analysis.trends.period_rates import share_trend, trend
from engine.analysis.trends.timeline import timeline
from engine.analysis.trends.trending_words import rising_and_falling
from engine.analysis.trends.usage_change import use_by_period
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import column_named

TOPICS = ["barn", "desk", "ship", "bank", "oven", "hill"]


def dated(rows):
    documents = [Document(str(n), text, {"date": date}) for n, (date, text) in enumerate(rows)]
    return build_corpus(documents, boundary="line")


@pytest.fixture(scope="module")
def planted():
    """`tablet` rises in 2006, `fax` falls in 2003, `flood` peaks in 2004, and one document rants.

    `mouse` (100 times) moves from the barn to the desk in 2005. `lamp` (100 times) stays.
    """
    random, rows = np.random.default_rng(0), []
    for number in range(300):
        year = 2000 + number // 30

        def line(topic, *words):
            return " ".join([*words, *(f"{topic}{n}" for n in random.integers(15, size=6))])

        lines = [line(t) for t in random.choice(TOPICS, 12, p=random.dirichlet([0.5] * 6))]
        lines += [f"tablet hill{number % 15}"] * (random.random() < (0.8 if year >= 2006 else 0.03))
        lines += ["fax"] * (random.random() < (0.8 if year < 2003 else 0.03))
        lines += ["flood"] * (random.random() < (0.9 if year == 2004 else 0.03))
        lines += [line("barn" if year < 2005 else "desk", "mouse")] * (number % 3 == 0)
        lines += [line(random.choice(["barn", "desk"]), "lamp")] * (number % 3 == 1)
        lines += ["rant " * 60] * (number == 77)
        rows.append((f"{year}-06-{1 + number % 28:02}", "\n".join(lines)))
    return dated(rows)


@pytest.fixture(scope="module")
def vectors(planted):
    return engine.train(engine.count(planted), engine.PpmiSvd(dim=12)).vectors


def with_shuffled_dates(corpus, seed):
    dates = np.random.default_rng(seed).permutation(corpus.metadata["date"])
    return replace(corpus, metadata={"date": dates.tolist()})


def test_evenly_spread_hits_get_the_exact_binomial_interval():
    dates = ["2001-03-20"] * 4 + ["2003-03-20"] * 40
    rows = [(date, f"war boat{n} " + "sail " * 8) for n, date in enumerate(dates)]
    with pytest.warns(UserWarning, match="1 of 45 documents"):
        table = trend(dated([*rows, ("", "war")]), "war", "date", "year")
    assert table[["hits", "tokens", "documents", "step"]].to_numpy().tolist() == [
        [4, 40, 4, 0],
        [40, 400, 40, 2],
    ]
    assert list(table["thin"]) == [True, False]
    exact = 10_000 * np.array(binomtest(4, 40).proportion_ci())
    assert list(table.loc["2001", ["low", "rate", "high"]]) == pytest.approx(
        [exact[0], 1000, exact[1]]
    )


def test_a_burst_in_one_document_is_weak_evidence(planted):
    rant, flood = trend(planted, "rant").loc["2002"], trend(planted, "flood").loc["2004"]
    assert rant.hits > 2 * flood.hits
    assert rant.low < 0.05 * rant.rate and flood.low > 0.6 * flood.rate


def test_copies_count_as_hits_but_not_as_evidence():
    others = [("2001", f"boat{n} sail") for n in range(60)]
    copied = trend(dated(others + [("2001", "war now")] * 20), "war", "date").iloc[0]
    apart = trend(dated(others + [("2001", f"war a{n}") for n in range(20)]), "war", "date").iloc[0]
    assert (copied.hits, copied.documents, apart.hits, apart.documents) == (20, 61, 20, 80)
    assert copied.low < 0.1 * copied.rate and apart.low > 0.6 * apart.rate


def test_intervals_cover_the_true_rate_of_a_bursty_word():
    random = np.random.default_rng(0)
    counts = random.negative_binomial(0.2, 0.1, 4000).clip(max=100)  # a mean of 1.8
    rows = [(str(1800 + n // 20), "war " * k + f"x{n} " * (100 - k)) for n, k in enumerate(counts)]
    table = trend(dated(rows), "war", "date", "year")
    assert 0.93 <= ((table["low"] <= 180) & (table["high"] >= 180)).mean() < 1


def test_a_label_of_another_column_has_a_share():
    cells = [("2001", "a", "w w w"), ("2001", "b", "w"), ("2002", "b", "w w")]
    corpus = build_corpus([Document("", t, {"year": y, "theme": k}) for y, k, t in cells])
    table = share_trend(corpus, column_named(corpus, "theme"), "b", timeline(corpus))
    assert list(table["rate"]) == [25, 100]


def test_dates_that_read_both_ways_warn_only_where_it_matters():
    corpus = dated([("03/04/2020", "war"), ("05/06/2021", "war")])
    with pytest.warns(UserWarning, match="day_first"):
        trend(corpus, "war", "date", "month")
    with warnings.catch_warnings(action="error"):
        assert list(trend(corpus, "war", "date", "year").index) == ["2020", "2021"]
        assert list(trend(corpus, "war", "date", "month", True).index) == ["2020-04", "2021-06"]


def test_planted_changes_are_found_in_their_periods(planted):
    table = rising_and_falling(planted, timeline(planted)).table
    found = table[table["beats_control"]]
    assert dict(zip(found.index, found["shape"] + " " + found["period"], strict=True)) == {
        "tablet": "rise 2006",
        "fax": "fall 2003",
        "flood": "peak 2004",
    }


def test_shuffled_dates_give_next_to_nothing(planted):
    corpora = [with_shuffled_dates(planted, seed) for seed in range(6)]
    assert (
        sum(rising_and_falling(corpus, timeline(corpus), "fdr5").findings for corpus in corpora)
        <= 1
    )


def test_a_word_with_100_occurrences_is_seen_to_move(planted, vectors):
    found = use_by_period(planted, vectors, "mouse", timeline(planted))
    table = found.table
    assert table["hits"].sum() == 100
    assert (table.index[found.turn], found.lasting) == ("2005", True) and found.p_value < 0.01
    assert list(table["distance"] > table["high"]) == [False] * 5 + [True] * 5
    for listed in ("company", "nearest"):
        assert [words[0][:4] for words in table[listed]] == ["barn"] * 5 + ["desk"] * 5


def test_a_word_that_stays_and_shuffled_dates_show_no_move(planted, vectors):
    assert use_by_period(planted, vectors, "lamp", timeline(planted)).p_value > 0.05
    corpora = [with_shuffled_dates(planted, seed) for seed in range(6)]
    assert (
        sum(use_by_period(c, vectors, "mouse", timeline(c)).p_value <= 0.05 for c in corpora) <= 1
    )


def test_periods_with_few_hits_are_joined(planted, vectors):
    table = use_by_period(planted, vectors, "tablet", timeline(planted)).table
    assert table.index[0].endswith(" to 2006") and table["hits"].min() >= 10
    with pytest.raises(engine.InputError, match="too few hits"):
        use_by_period(planted, vectors, "rant", timeline(planted))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(["barn1", "desk1", "mouse", "\n"]), max_size=90), st.integers(1, 12)
)
def test_a_tiny_text_gives_finite_figures_or_a_message(vectors, tokens, n):
    corpus = build_corpus([Document("", "barn1 " + " ".join(tokens))], boundary="line")
    table = trend(corpus, "mouse", "slice", n)
    assert table["hits"].sum() == tokens.count("mouse")
    assert ((table["low"] <= table["rate"]) & (table["rate"] <= table["high"])).all()
    periods = timeline(corpus, "slice", n)
    with suppress(engine.InputError):
        assert np.isfinite(rising_and_falling(corpus, periods).table.select_dtypes("number")).all(
            axis=None
        )
    with suppress(engine.InputError):
        assert 0 < use_by_period(corpus, vectors, "mouse", periods).p_value <= 1
