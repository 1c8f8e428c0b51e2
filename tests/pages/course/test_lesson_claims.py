"""What each stop says is true of what its page shows, whatever the seed."""

import re

import numpy as np
import pytest

from engine.models.recipe import read_model
from engine.models.skipgram.method import FastText
from ui.course.lessons.lesson_file import built_in, mark
from ui.frame import view

STOPS = built_in().stops
pytestmark = pytest.mark.usefixtures("lesson_forgotten")

MONEY = {"money", "loan", "cheque", "pension"}
PETS = {"kitten", "rabbit", "parrot", "hamster", "rabbits", "parrots", "hamsters"}
PLACES = {"paris", "rome", "madrid", "tokyo", "france", "italy", "spain", "japan"}
TRAINS_NOTHING = {"window", "counts", "ratios", "real-ratios", "your-text", "exercises"}
ON_FASTTEXT = {"pieces", "forms", "look-alikes", "methods"}


def table(app, name):
    rows = app.session_state.page_record.shown[f"table {name}"].rows
    return rows() if callable(rows) else rows


def chart(app, key):
    return app.session_state.page_record.shown[f"chart {key}"]


def called(app, function):
    calls = app.session_state.page_record.calls
    return next(call.result for call in calls if call.function.__name__ == function)


def prose(app):
    return " ".join(part.value for part in [*app.main.markdown, *app.main.caption])


def number(pattern, text):
    return float(re.search(pattern.replace("#", r"(-?[\d.]*\d)"), text)[1])


def ratios_shown(app):
    return table(app, "ratios").set_index("Probe k")["Ratio"].astype(float)


def window(app):
    counts = table(app, "window-walk").set_index("word / context")
    assert counts.loc["the", "fox"] == 2 and counts.to_numpy().sum() == 56


def counts(app):
    cells = table(app, "matrix").set_index("word / context")
    assert set(cells.idxmax(axis="columns")) == {"the"}
    assert cells.stack().idxmax() == ("the", "the")
    assert "“the” with itself" in chart(app, "heat-map").title


def ratios(app):
    assert ratios_shown(app).to_dict() == {"solid": 8, "gas": 0.12, "water": 1, "fashion": 1}


def real_ratios(app):
    found = ratios_shown(app)
    assert found["gas"] < 0.5 < found["fashion"] < found["water"] < 2 < found["solid"]


def loss(app):
    assert number(r"model's ratio is \*\*#", prose(app)) == pytest.approx(8, rel=0.05)
    assert app.latex[-1].value.strip("$\n").startswith("J =")


def claim(app):
    probes = table(app, "claim")
    assert np.allclose(probes["From the vectors"], probes["Log ratio fitted"], atol=0.15)


def weights(app):
    assert number(r"are zero, or \*\*#", prose(app)) > 90
    rare = table(app, "shares-of-the-loss").iloc[0]
    assert rare["cells"] > 0.5 and rare["weighted"] < rare["unweighted"]


def step(app):
    numbers = table(app, "step").set_index("Number")
    w, c = (numbers.filter(regex=rf"^{vector} \d", axis="index") for vector in "wc")
    for one, other in ((w, c), (c, w)):
        along = (one["After"] - one["Before"]).to_numpy() / other["Before"].to_numpy()
        assert along == pytest.approx(along[0]) and along[0] != 0
    assert "One step lowers" in prose(app)


def training(app):
    losses = table(app, "losses")["loss"]
    assert len(losses) == 30 and losses.iloc[-1] < losses.iloc[0] / 10
    assert set(table(app, "neighbours")["word"][:4]) == MONEY


def replay(app):
    assert table(app, "replay").iloc[0, 1] < 0.4
    vectors = called(app, "epoch_maps").last.vectors
    for group in ({"horse", "goat", "sheep"}, PLACES):
        assert {vectors.nearest(word, 1)[0][0] for word in group} <= group


def analogy(app):
    assert chart(app, "analogy").title.endswith("as woman is to queen")
    assert number(r"answer is \*\*#°", prose(app)) < 30


def dimensions(app):
    few, more = table(app, "losses").iloc[-1]
    assert more < few / 2
    assert {*table(app, "neighbours-3")["word"], *table(app, "neighbours-8")["word"]} == MONEY


def zeros(app):
    paper, with_zeros = chart(app, "scores").figure.data[0].x
    assert with_zeros > 1.3 * paper


def two_senses(app):
    assert "lies between its senses' vectors" in chart(app, "sense-map").title


def remedies(app):
    assert chart(app, "remedies").title.endswith("Splitting the word gives each sense its own")


def opposites(app):
    hot_cold, synonyms, _ = table(app, "pairs").itertuples()
    assert hot_cold.rank == 1 and hot_cold.cosine == pytest.approx(synonyms.cosine, abs=0.05)


def unknown(app):
    assert table(app, "sentence").iloc[0].tolist() == ["kittens", 0, "never seen"]


def pieces(app):
    def nearest_without(part):
        app.segmented_control(key="off part").set_value(part).run()
        return table(app, "subword-neighbours")["word"][0]

    assert nearest_without("cooking") in PETS and nearest_without("kitten") == "cooking"


def forms(app):
    found = called(app, "shared_ngrams")
    assert len(found.shared) > max(len(found.only_a), len(found.only_b))
    assert float(app.metric[0].value) > 0.9


def look_alikes(app):
    for pairs in (table(app, "rare-words"), table(app, "look-alikes")):
        assert pairs["rank_with"].median() < pairs["rank_without"].median()


def methods(app):
    answers = table(app, "answers").set_index("model").iloc[:, -1]
    [(model, answer)] = answers[answers != "(no vector)"].items()
    assert model.startswith("fastText") and answer.startswith("kitten")


def static(app):
    first, second = table(app, "same-row").to_numpy().tolist()
    assert first[0] != second[0] and first[1:] == second[1:]


def your_text(app):
    assert [area.label for area in app.text_area] == ["Text"]


def exercises(app):
    shown = prose(app)
    assert "row of" in shown and prose(app.run()) == shown


def seeds_of(stop):
    if stop.id in TRAINS_NOTHING:
        return [0]
    return range(2 if stop.corpus == "sotu" else 4)  # its two million tokens take seconds


@pytest.mark.parametrize(
    ("stop", "seed"),
    [pytest.param(s, seed, id=f"{s.id}-{seed}") for s in STOPS for seed in seeds_of(s)],
)
def test_the_claim_is_true_of_what_is_shown(open_page, stop, seed):
    address = built_in().address(stop)
    if seed:
        shown = view.of_source(stop.corpus)
        shown = shown.of_method(FastText) if stop.id in ON_FASTTEXT else shown
        recipe = read_model(address.get("model", shown.recipe.model), shown.counting)
        address["model"] = recipe.changed(seed=seed).model
    app = open_page(stop.page, **address)
    check_questions_and_control(app, stop)
    globals()[stop.id.replace("-", "_")](app)


def cell(app, name, row, column):
    rows = table(app, name)
    return rows.set_index(rows.columns[0]).loc[row, column]


def change_with_dimension(app):
    few, more = table(app, "losses").iloc[-1]
    stay = {*table(app, "neighbours-3")["word"]} == {*table(app, "neighbours-8")["word"]}
    return "The loss falls, and the four nearest words stay" if more < few and stay else ""


def method_with_unseen_word(app):
    [model] = [row[0] for row in table(app, "answers").to_numpy() if row[-1] != "(no vector)"]
    return model.removesuffix(" (your settings)")  # the label of a model with another seed


# Each marked question's answer, read from what the engine computed for its stop.
ANSWERS = {
    "the-fox": lambda app: cell(app, "window-walk", "the", "fox"),
    "commonest-context": lambda app: cell(app, "matrix", "mortgage", slice(None)).idxmax(),
    "solid-ratio": lambda app: ratios_shown(app)["solid"],
    "neutral-probes": lambda app: [f"`{k}`" for k, r in ratios_shown(app).items() if r == 1],
    "steam-probe": lambda app: ratios_shown(app).idxmin(),
    "step-target": lambda app: next(m.value for m in app.metric if m.label == "Target"),
    "man-king-woman": lambda app: table(app, "answers")["word"][0],
    "lower-loss": change_with_dimension,
    "bank-row": lambda app: cell(app, "row-of-senses", "the", "bank"),
    "cold-rank": lambda app: cell(app, "pairs", "Opposites", "rank"),
    "no-row": lambda app: table(app, "sentence").query("occurrences == 0")["word"].item(),
    "shared-ngrams": lambda app: len(called(app, "shared_ngrams").shared),
    "unseen-method": method_with_unseen_word,
}


def check_questions_and_control(app, stop):
    for question in stop.questions:
        if question.kind != "text":
            found = ANSWERS[question.id](app)
            assert mark(question, found if isinstance(found, list) else str(found)), question.id
    widget = stop.control and app.session_state.page_record.widgets.get(stop.control.parameter)
    if widget and widget.options:
        assert widget.value in stop.control.values and {*stop.control.values} <= {*widget.options}
