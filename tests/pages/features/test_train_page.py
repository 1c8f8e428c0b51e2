import json

import pytest

from engine.models.registry import METHODS
from ui.runtime import server_state


def curves(app):
    return [json.loads(chart.spec)["data"] for chart in app.get("plotly_chart")]


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_opens_on_a_falling_curve_and_neighbours(open_page):
    app = open_page("train", corpus="bank")
    losses = curves(app)[0][0]["y"]
    assert len(losses) == 200 and losses[-1] < losses[0] / 5
    assert app.dataframe[0].value["word"][0] in {"money", "loan", "cheque", "pension"}


@pytest.mark.parametrize("key", METHODS)
def test_every_method_trains_from_the_button(open_page, key):
    app = open_page("train", corpus="ice-steam")
    labelled(app.selectbox, "Method").select(key).run()
    labelled(app.button, "Train").click().run()
    assert not app.error and not app.warning
    assert app.query_params["model"].startswith(f"{key}~")
    assert len(app.dataframe[0].value) == 7


def test_earlier_runs_overlay_and_objectives_never_share_an_axis(open_page, upload):
    corpus = upload("red fox runs far\nblue owl flies far\n" * 20)
    for model in ("glove~dim-2~epochs-4", "skipgram~dim-2~epochs-6", "glove~dim-3~epochs-5"):
        app = open_page("train", corpus=corpus, model=model)
    assert [[len(line["y"]) for line in chart] for chart in curves(app)] == [[5, 4]]
    app.multiselect[0].set_value(app.multiselect[0].options).run()
    assert [[len(line["y"]) for line in chart] for chart in curves(app)] == [[5, 4], [6]]


def test_a_diverging_rate_is_named_and_earlier_runs_stay(open_page, upload):
    corpus = upload("a b " * 200)
    open_page("train", corpus=corpus, model="glove~dim-2")
    app = open_page("train", corpus=corpus, model="glove~optimiser-sgd~rate-100")
    assert "Lower the learning rate" in app.warning[0].value
    assert len(server_state.library().runs(server_state.LOCAL_VISITOR, corpus)) == 1


@pytest.mark.parametrize("key", METHODS)
def test_a_number_out_of_range_is_refused_under_its_label(open_page, key):
    app = open_page("train", corpus="bank")
    labelled(app.selectbox, "Method").select(key).run()
    boxes = [(box.label, box.value) for box in app.number_input if not box.disabled]
    assert len(boxes) > 3
    for label, before in boxes:
        labelled(app.number_input, label).set_value(-1)
        labelled(app.button, "Train").click().run()
        said = app.warning[0].value.replace("\\", "")
        assert said.startswith(f"“{label.removesuffix(': amount')}” must be between")
        assert said.endswith("but is -1.") and "e-0" not in said
        labelled(app.number_input, label).set_value(before)


def test_the_paper_is_one_click_away(open_page):
    app = open_page("train", corpus="bank", model="small-glove~dim-4")
    assert "GloVe for small texts" in " ".join(text.value for text in app.markdown)
    labelled(app.button, "As in the paper").click().run()
    assert app.query_params["model"].startswith("glove~")


def test_a_departure_can_be_switched_off(open_page):
    app = open_page("train", corpus="bank", model="small-glove~dim-4")
    labelled(app.toggle, "Fit the zero cells").set_value(False).run()
    labelled(app.button, "Train").click().run()
    assert "~zero_weight-0~" in app.query_params["model"] and not app.warning


def test_an_unknown_word_gets_near_spellings(open_page):
    app = open_page("train", corpus="bank", word="mortgge")
    assert "Did you mean mortgage" in app.warning[0].value
    assert curves(app)
