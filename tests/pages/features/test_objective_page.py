import pytest

OF_THE_MODEL = ("steps", "claim", "weights", "step")
SMALL = "small-glove~dim-8~ridge-0.1"
TEXT = "\n".join(["ice solid"] * 30 + ["steam solid"] * 10 + ["steam gas"] * 20 + ["x y", "alone"])


def prose(app):
    return " ".join(part.value for part in [*app.markdown, *app.caption])


def click(app, label):
    return next(button for button in app.button if button.label == label).click().run()


@pytest.mark.parametrize("model", ["glove~dim-8~epochs-100", SMALL])
@pytest.mark.parametrize("show", OF_THE_MODEL)
def test_each_section_names_its_model_and_speaks_of_it(open_page, show, model):
    app = open_page("objective", corpus="ice-steam", show=show, model=model)
    assert not app.warning
    only_if_small = {
        "steps": "changes the last step",
        "claim": "fits smoothed counts",
        "weights": "includes them",
        "step": "does not go cell by cell",
    }
    for phrase in (only_if_small[show], "from GloVe for small texts"):
        assert (phrase in prose(app)) == (model == SMALL)


def test_the_steps_carry_the_ratio_of_the_counts(open_page, upload):
    app = open_page("objective", corpus=upload(TEXT), a="ice", b="steam", model="glove~epochs-300")
    assert "is **3** times as likely" in prose(app) and "model's ratio is **3**" in prose(app)
    assert len(app.latex) == 6


def test_the_sliders_weigh_again_and_offer_to_train(open_page, upload):
    app = open_page("objective", corpus=upload(TEXT), show="weights", model="glove~x_max-20")
    assert "**41** of the 49 cells are zero" in prose(app) and "50\\% of the non" in prose(app)
    app.select_slider(key="url_x_max").set_value(10.0).run()
    assert "75\\% of the non" in prose(app)
    assert "x_max-10~" in str(click(app, "Train with this weighting").query_params["model"])


def test_the_step_is_checked_and_its_source_shown(open_page, upload):
    app = open_page("objective", corpus=upload(TEXT), show="step", a="steam", probe="gas")
    assert app.metric[0].value == "20" and "def step(" in app.code[0].value
    table = click(app, "Check the gradients numerically (finite differences)").dataframe[0].value
    assert table["Measured slope"].tolist() == pytest.approx(table["Gradient"].tolist(), abs=1e-6)


def test_on_the_bank_sample_the_loss_falls_and_the_neighbours_stay(open_page):
    app = open_page("objective", corpus="bank", show="dimension")
    assert "The neighbours stay" in prose(app) and "divides the loss" in prose(app)
    for table in app.dataframe:
        assert set(table.value["word"]) == {"money", "loan", "cheque", "pension"}


def test_another_method_is_offered_a_switch(open_page):
    app = open_page("objective", corpus="bank", model="ppmi-svd~dim-4")
    assert "PPMI-SVD" in app.info[0].value
    assert len(click(app, "Use the paper's GloVe").latex) == 6


@pytest.mark.parametrize("model", ["glove~dim-1", "small-glove~dim-1"])
@pytest.mark.parametrize("show", [*OF_THE_MODEL, "dimension"])
@pytest.mark.parametrize("text", ["ha ho ha", "<b> $5 :red[x]"])
def test_tiny_texts_work_or_say_why_not(open_page, upload, text, show, model):
    app = open_page("objective", corpus=upload(text, tokens="whitespace"), show=show, model=model)
    assert app.warning or app.latex or app.dataframe
    assert "nan" not in prose(app)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"a": "ice", "b": "x"}, "share no context"),
        ({"a": "ice", "b": "stean"}, "Did you mean steam"),
        ({"a": "alone", "show": "step"}, "never has another word near it"),
        ({"a": "ice", "probe": "gas", "show": "step", "model": "glove"}, "never occurs near"),
    ],
)
def test_bad_words_get_a_message(open_page, upload, params, reason):
    assert reason in open_page("objective", corpus=upload(TEXT), **params).warning[0].value


def test_a_step_of_the_smoothed_loss_can_be_worked_by_hand(open_page, upload):
    """On paper: rows of 30 and 40 in a table of 122; the roots of the seven rows sum to 23.751."""
    view = {"show": "step", "a": "ice", "probe": "solid", "model": SMALL, "counts": "2-flat-1"}
    shown = prose(open_page("objective", corpus=upload(TEXT), **view))
    assert "30 × 40 / 122 = **9.836**" in shown
    assert "ln(30 + 1.5 × 9.836) = **3.801**" in shown
    assert "1.000 + 0.5105 × 0.5894 = **1.301**" in shown
