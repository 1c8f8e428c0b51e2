"""The way through the lesson."""

from urllib.parse import parse_qsl

import pytest

from ui.course.lessons.lesson_file import built_in

pytestmark = pytest.mark.usefixtures("lesson_forgotten")


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def links(app):
    found = app.main.get("page_link")
    return {link.proto.label: dict(parse_qsl(link.proto.query_string)) for link in found}


def address(stop_id):
    return built_in().address(built_in().find(stop_id))


def test_the_short_link_opens_the_stop(open_page):
    assert open_page("start", lesson="ratios").query_params == address("ratios")


def test_the_place_and_the_visitors_own_corpus_outlive_a_reload(open_page, upload):
    own = upload("my own few words\nand some more words\n")
    assert press(open_page("start", corpus=own), "Take the lesson").query_params == address(
        "window"
    )
    start = press(open_page("ratios", **address("ratios")), "Leave")
    assert start.query_params == {"corpus": own}
    assert press(open_page("start"), "Go on from stop 3").query_params == address("ratios")


def test_a_stop_has_one_next_and_it_leads_to_the_next_stop(open_page):
    found = links(open_page("ratios", **address("real-ratios")))
    assert [label for label in found if label.startswith("Next")] == ["Next"]
    assert found["Next"] == address("loss")


def test_outside_the_lesson_ratios_without_a_text_lead_on_to_a_text(open_page):
    found = links(open_page("ratios", corpus="wikipedia", a="king"))
    assert [to for label, to in found.items() if "Next" in label] == [{"corpus": "ice-steam"}]


def test_stepping_out_is_said_and_can_be_undone_or_made_final(open_page):
    app = open_page("ratios", **address("ratios"))
    app.sidebar.selectbox(key="corpus").select("bank").run()
    assert "stepped out" in app.main.markdown[0].value and app.query_params["lesson"] == "ratios"
    assert links(app)["Return"] == address("ratios")
    assert press(app, "Leave").query_params == {"corpus": "bank"}
    assert "Return" not in links(app)


def test_the_bar_stays_after_the_last_stop_but_yields_to_an_exercises_question(open_page):
    last = {"lesson": "exercises", "exercise": "probes", "seed": 1}
    assert "Return" in links(open_page("map", corpus="bank", **last))
    shown = links(open_page("ratios", corpus="ice-steam", **last))
    assert "Back to the exercise" in shown and "Return" not in shown


def test_a_rehearsal_leaves_no_stray_curve(open_page):
    app = open_page("train", **address("training"))
    next(box for box in app.number_input if box.label == "Dimension").set_value(5)
    press(app, "Train").run()
    assert len(app.session_state.page_record.shown["chart loss-0"].figure.data) == 2
    app = open_page("train", **address("training"))
    assert len(app.session_state.page_record.shown["chart loss-0"].figure.data) == 1


def test_the_lesson_goes_on_from_a_text_of_ones_own(open_page):
    app = open_page("corpus", **address("your-text"))
    app.text_area[0].set_value("my cat sleeps all day\nmy dog sleeps all night")
    press(app, "Read the text")
    assert "This is your text" in app.main.markdown[0].value
    assert links(app)["Next"] == address("exercises")
