import pytest

import engine
from engine.analysis.evaluation.model_comparison import best_models, frequent_to_rare, zero_cells
from engine.analysis.evaluation.scores import Score
from engine.text.corpus import build_corpus
from engine.text.document import Document


def test_zero_cells_worked_on_paper():
    counts = engine.count(build_corpus([Document("", "fox hunts\nfox sleeps")]))
    assert zero_cells(counts) == (5, 9)
    rows = frequent_to_rare(counts, "hunts")
    assert rows[0] == ("fox", 2, pytest.approx(1 / 3))
    assert rows[1] == ("hunts", 1, pytest.approx(2 / 3))


def test_leaders_share_a_tie_and_a_missing_score_never_leads():
    scores = {"a": Score(-0.5, 4, 9), "b": Score(None, 0, 9), "c": Score(-0.5, 4, 9)}
    assert best_models(scores) == ["a", "c"]
    assert best_models({"b": scores["b"]}) == []
