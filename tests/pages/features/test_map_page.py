import json

import numpy as np
import pytest

from engine.models.run import Run
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary
from ui.runtime import server_state

SECTIONS = ("map", "replay", "stability", "axes", "weat")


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
    source = server_state.library().add(vectors, "vectors.txt", server_state.LOCAL_VISITOR).id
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
    assert drawn["data"][0]["x"] == drawn["frames"][0]["data"][0]["x"]
    assert not drawn["layout"]["sliders"][0].get("active")
    assert drawn["layout"]["updatemenus"][0]["buttons"][0]["args"][1]["frame"]["duration"] >= 900
    assert not any("layout" in frame for frame in drawn["frames"])
    assert len(drawn["layout"]["xaxis"]["range"]) == 2


def test_one_stability_job_serves_every_word(open_page, monkeypatch):
    assert "neighbours of king" in text(
        open_page("map", corpus="royals", show="stability", resamples=3)
    )
    monkeypatch.setattr("engine.analysis.geometry.bootstrap_stability.resampled_corpus", None)
    app = open_page("map", corpus="royals", show="stability", resamples=3, word="goat")
    assert app.dataframe[0].value["resamples with it in the top ten"].sum() == 30


def test_axes_put_the_king_and_the_queen_on_their_sides(open_page):
    params = {"axis": "he she", "axis2": "poor rich", "along": "queen king"}
    app = open_page("map", corpus="wikipedia", show="axes", **params)
    queen, king = app.dataframe[0].value["axis 1: he she"]
    assert king < 0 < queen
    assert labels(app) == ["queen", "king"]


@pytest.mark.parametrize("words", ["ha ho ha", "a b", "a b c\nd e a"])
def test_a_tiny_text_works_or_says_why_not(open_page, upload, words):
    params = {"corpus": upload(words), "model": "glove~dim-1~epochs-3", "resamples": 3}
    app = open_page("map", **params)
    assert labels(app)
    assert "occurs only" in text(app)
    views = [{"show": section} for section in SECTIONS[1:]] + [{"layout": "3d"}]
    for app in (open_page("map", **params, **view) for view in views):
        assert app.get("plotly_chart") or app.warning or app.info


def test_a_neighbourhood_opens_at_true_distances_and_a_wider_map_on_pca(open_page):
    def control(app):
        return app.segmented_control(key="url_layout")

    app = open_page("map", corpus="wikipedia")
    assert control(app).value == "true" and "1 − cosine" in text(app)
    assert "of the variance" in text(control(app).set_value("pca").run())
    app = open_page("map", corpus="wikipedia", layout="true", scope=2000)
    assert control(app).value == "pca" and "names a region of the map" in text(app)
    assert control(app).set_value("true").run().selectbox(key="url_scope").value == "near"


def test_fasttext_says_that_it_made_up_an_unseen_word(open_page):
    params = {"corpus": "word-forms", "model": "fasttext~dim-8~epochs-2~min_count-1"}
    assert "never learnt `kittenish`" in text(open_page("map", word="kittenish", **params))
    assert "never learnt" not in text(open_page("map", word="kitten", **params))


def test_an_axis_names_what_is_missing_and_greys_what_the_text_cannot_show(open_page, upload):
    company = {"man boy": "beard", "woman girl": "braid", "goat queen": "beard braid"}
    lines = [
        f"{word} {other}"
        for words in company
        for word in words.split()
        for other in company[words].split()
    ]
    source = upload("\n".join(lines * 40), boundary="line")
    words = {"axis": "man woman, man qeen", "along": "boy girl goat zebra", "resamples": 5}
    app = open_page("map", corpus=source, show="axes", model="ppmi-svd~dim-4", **words)
    assert "`qeen` (did you mean `queen`?), `zebra`" in text(app)
    table = app.dataframe[0].value.set_index("word")
    assert table.at["boy", "high"] < 0 < table.at["girl", "low"]
    assert table.at["goat", "low"] < 0 < table.at["goat", "high"]
    assert "2 of 3 words lean" in text(app)
    symbols = {trace["name"]: trace["marker"].get("symbol") for trace in figure(app)["data"]}
    assert symbols["could lean either way"] == "circle-open"


def test_a_constructed_text_is_resampled_on_request(open_page):
    app = open_page("map", corpus="royals", show="axes", resamples=3)
    assert "the words run from king to girl" in text(app) and "no intervals" in text(app)
    next(button for button in app.button if button.label == "Resample it anyway").click().run()
    assert {"low", "high"} <= set(app.dataframe[0].value)


@pytest.mark.parametrize("show", ["axes", "weat"])
def test_bias_is_never_measured_on_borrowed_vectors(open_page, show):
    app = open_page("map", corpus="royals", show=show, model="borrowed", resamples=3)
    assert "text alone" in text(app) and app.get("plotly_chart")
    runs = [
        call.result for call in app.session_state.page_record.calls if isinstance(call.result, Run)
    ]
    assert runs and not any(run.settings.borrows for run in runs)


def test_weat_gives_its_three_figures_and_turns_with_its_lists(open_page):
    lists = {"wx": "violin piano flute cello", "wy": "rifle sword cannon pistol qqqq"}
    app = open_page("map", corpus="wikipedia", show="weat", wa="song", wb="kill", **lists)
    assert [metric.value for metric in app.metric][1] == f"{1 / 70:.4f}"
    caption = figure(app)["layout"]["meta"]["source"]
    assert f"one-sided p {1 / 70:.4f}. A: song. B: kill. Data: Wikipedia" in caption
    assert "goes with A" in text(app) and "`qqqq`" in text(app)
    app = open_page("map", corpus="wikipedia", show="weat", wa="kill", wb="song", **lists)
    assert "the opposite is true" in text(app)


def test_weat_finds_no_bias_between_two_mixed_lists(open_page):
    lists = {"wx": "violin piano rifle sword", "wy": "flute cello cannon pistol"}
    app = open_page("map", corpus="wikipedia", show="weat", wa="song", wb="kill", **lists)
    assert "**No clear bias.** Chance could explain" in text(app)


def test_the_legend_of_the_neighbours_is_one_line_and_the_rest_is_folded(open_page):
    app = open_page("map", corpus="royals")
    folded = {caption.value for fold in app.expander for caption in fold.caption}
    (legend,) = (caption.value for caption in app.caption if "◐" in caption.value)
    assert len(legend) < 80 and legend not in folded
    assert any("another sample of the text" in caption for caption in folded)


@pytest.mark.parametrize(
    ("page", "params", "table", "word"),
    [
        ("map", {}, "neighbours-of-king", "king"),
        ("map", {"show": "stability", "resamples": 3}, "stability", "king"),
        ("train", {}, "neighbours", "king"),
        ("subwords", {"typed": "queen"}, "subword-neighbours", "queen"),
        ("analogies", {"qa": "man", "qb": "king", "qc": "woman"}, "baseline", "woman"),
    ],
)
def test_a_picked_neighbour_is_explained_from_the_counts(open_page, page, params, table, word):
    app = open_page(page, corpus="royals", **params)
    neighbour = app.session_state.page_record.shown[f"table {table}"].rows["word"][1]
    app.session_state[f"table {table}"] = {"selection": {"rows": [1]}}
    explanation = text(app.run())
    assert f"occurs near `{word}`" in explanation and f"and near `{neighbour}`" in explanation


def test_of_two_picked_neighbours_one_is_explained_at_a_time(open_page):
    app = open_page("map", corpus="royals", show="unlike")
    for table in ("here", "there"):
        app.session_state[f"table {table}"] = {"selection": {"rows": [0]}}
    assert len(app.run().get("dialog")) == 1 and not app.exception and not app.error


def test_a_neighbour_in_the_background_is_explained_by_the_backgrounds_counts(open_page):
    app = open_page("map", corpus="royals", show="unlike", unlike="right")
    app.session_state["table there"] = {"selection": {"rows": [0]}}
    assert "and near `left`" in text(app.run()) and not app.info
