import pandas as pd
import pytest

import engine

FRAME = pd.DataFrame(
    {
        "year": [1990, None, 2010, 2020],
        "day": pd.to_datetime(["1990-01-02", "2000-03-04", None, "2020-05-06"]),
        "text": ["The sea rises.", "Trade grows.", "The sea warms.", None],
    }
)


def test_a_frame_gives_the_corpus_of_its_csv(tmp_path):
    FRAME.astype({"year": "Int64"}).to_csv(tmp_path / "a.csv", index=False)
    corpus, saved = engine.read_corpus(FRAME, "text"), engine.read_corpus(tmp_path / "a.csv")
    assert (corpus.digest, corpus.metadata) == (saved.digest, saved.metadata)
    assert corpus.metadata["year"] == ["1990", "", "2010"]


def test_a_series_holds_texts_and_a_named_index_is_a_column():
    texts = pd.Series(["a b", "c"], pd.Index(["x", "y"], name="who"))
    corpus = engine.read_corpus(texts)
    assert (corpus.n_tokens, corpus.metadata) == (3, {"who": ["x", "y"]})


def test_an_unknown_column_or_an_empty_frame_is_refused():
    with pytest.raises(engine.InputError, match="year, day, text"):
        engine.read_corpus(FRAME, "body")
    with pytest.raises(engine.InputError, match="empty"):
        engine.read_corpus(FRAME[:0])
