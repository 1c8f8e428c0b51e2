import json

import numpy as np
import pytest

from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary
from ui.runtime import server

SECTIONS = ("map", "replay", "stability", "axes")


def text(app):
    return " ".join(e.value for kind in (app.markdown, app.caption, app.warning) for e in kind)


def figure(app):
    return json.loads(app.get("plotly_chart")[0].proto.spec)


def labels(app):
    return json.loads(figure(app)["layout"]["meta"]["labels"])["words"]


def test_the_map_marks_the_neighbours_and_opens_the_lines(open_page):
    app = open_page("map", corpus="royals", word="Paris")
    near = list(app.dataframe[0].value["word"])
    assert set(near[:5]) & {"rome", "madrid", "tokyo"}
    assert labels(app)[:6] == ["paris", *near[:5]]
    assert "of the variance" in text(app)
    assert "`paris` has" in text(app)


def test_an_unknown_word_gets_spellings_and_the_map_stays(open_page):
    app = open_page("map", corpus="royals", word="qeen")
    assert "queen" in app.warning[0].value
    assert labels(app)[0] == "king"


def test_many_uploaded_vectors_send_20_000_points_in_under_5_mb(open_page):
    matrix = np.random.default_rng(0).normal(size=(400_000, 4)).astype(np.float32)
    vectors = Vectors(Vocabulary(f"<b>{n}" for n in range(len(matrix))), matrix)
    source = server.library().add(vectors, "vectors.txt", server.LOCAL_VISITOR).id
    app = open_page("map", corpus=source, scope=20_000, word="<b>399999")
    groups = [trace for trace in figure(app)["data"] if "name" in trace]
    assert sum(len(trace["hovertext"]) for trace in groups) == 20_000
    assert {trace["type"] for trace in groups} == {"scattergl"}
    assert app.get("plotly_chart")[0].proto.ByteSize() < 5e6
    assert labels(app)[0] == "<b>399999"
    assert "Uploaded vectors" in text(app)


def test_the_replay_runs_from_the_start_to_the_last_epoch_on_fixed_axes(open_page):
    drawn = figure(open_page("map", corpus="royals", show="replay", model="glove~dim-8~epochs-12"))
    assert [frame["name"] for frame in drawn["frames"]] == [str(n) for n in range(13)]
    assert not any("layout" in frame for frame in drawn["frames"])
    assert len(drawn["layout"]["xaxis"]["range"]) == 2


def test_one_stability_job_serves_every_word(open_page, monkeypatch):
    assert "neighbours of king" in text(
        open_page("map", corpus="royals", show="stability", resamples=3)
    )
    monkeypatch.setattr("engine.analysis.geometry.stability.drawn_corpus", None)
    app = open_page("map", corpus="royals", show="stability", resamples=3, word="goat")
    assert app.dataframe[0].value["stays"].sum() == 30


def test_axes_put_the_king_and_the_queen_on_their_sides(open_page):
    params = {"axis": "he she", "axis2": "poor rich", "along": "queen king"}
    app = open_page("map", corpus="wikipedia", show="axes", **params)
    queen, king = app.dataframe[0].value["axis 1: he she"]
    assert king < 0 < queen
    assert labels(app) == ["queen", "king"]


@pytest.mark.parametrize("words", ["ha ha ha", "a b", "a b c\nd e a"])
def test_a_tiny_text_works_or_says_why_not(open_page, upload, words):
    params = {"corpus": upload(words), "model": "glove~dim-1~epochs-3", "resamples": 3}
    app = open_page("map", **params)
    assert labels(app)
    assert "occurs only" in text(app)
    views = [{"show": section} for section in SECTIONS[1:]] + [{"layout": "3d"}]
    for app in (open_page("map", **params, **view) for view in views):
        assert app.get("plotly_chart") or app.warning
