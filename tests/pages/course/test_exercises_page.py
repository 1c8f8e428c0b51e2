import re

import pytest

from ui.course.exercises.marking import Choice, Number, Word, make_exercise
from ui.course.exercises.topics import TOPICS
from ui.runtime import server_state


def check(app):
    return app.button("check").click().run()


def versions(name):
    """A seed for each view that the exercise can link to."""
    posed = ((str(seed), make_exercise(TOPICS[name], str(seed))) for seed in range(150))
    return list({str(exercise.link): (seed, exercise) for seed, exercise in posed}.values())


def follow_link(open_page, name, seed, exercise):
    link = exercise.link
    app = open_page(link.page, corpus=link.corpus, **link.params, seed=seed, exercise=name)
    assert not app.warning
    return app


@pytest.mark.parametrize("name", TOPICS)
def test_right_answers_are_accepted(open_page, name):
    app = open_page("exercises", seed="right", exercise=name)
    for number, part in enumerate(make_exercise(TOPICS[name], "right").parts):
        key = f"answer right {name} {number}"
        if isinstance(part, Number):
            app.text_input(key).set_value(f"{part.answer:.3f}".replace(".", ","))
        elif isinstance(part, Word):
            app.text_input(key).set_value(part.answers[0].upper())
        elif isinstance(part, Choice) and part.several:
            for option in part.answers:
                app.checkbox(f"{key} {option}").check()
        else:
            app.radio(key).set_value(*part.answers)
    assert check(app).success[0].value.startswith("Right")


def test_a_wrong_answer_gets_a_hint_and_a_clean_link(open_page):
    app = open_page("exercises", seed="wrong", corpus="bank", model="glove~dim-2", word="loan")
    app.text_input("answer wrong ratio 0").set_value("-1")
    check(app)
    assert any("total of its own row" in element.value for element in app.markdown)
    (link,) = app.main.get("page_link")
    assert link.proto.query_string == "corpus=ice-steam&a=ice&b=steam&seed=wrong&exercise=ratio"


def test_answers_and_the_name_survive_a_restart_until_they_are_cleared(open_page):
    app = open_page("exercises", seed="kept")
    app.text_input("answer kept ratio 0").set_value("1/3")
    app.text_input("student").set_value("Zoë").run()
    server_state.library.cache_clear()
    app = open_page("exercises")
    assert [box.value for box in app.main.text_input] == ["1/3", "Zoë", "kept"]
    assert open_page("exercises", seed="another").main.text_input[0].value == ""
    app.button("delete answers").click().run()
    assert [box.value for box in app.main.text_input] == ["", "Zoë", "kept"]
    assert open_page("exercises", seed="kept").main.text_input[0].value == ""


def test_the_symbols_are_those_of_the_objective_page(open_page):
    formulas = " ".join(f.value for f in open_page("objective", corpus="ice-steam").latex)
    term = r"c_k \cdot w_i + b_i + \tilde b_k"
    assert term in formulas
    assert all(
        term in make_exercise(TOPICS[name], "1").prompt for name in ("target", "sum", "gradient")
    )


def shows_the_evidence(app, name, exercise):
    text = " ".join(element.value for element in app.main.markdown)
    assert exercise.prompt in text
    assert "Back to the exercise" in [link.proto.label for link in app.main.get("page_link")]
    text = text.replace(exercise.prompt, "")
    cells = [cell for table in app.dataframe for cell in table.value.to_numpy().ravel()]
    if name == "weighting":
        assert f"is {app.select_slider('url_x_max').value:g}." in exercise.prompt
    if name == "plural":
        assert f"share {exercise.parts[1].answer} n-grams" in app.subheader[0].value
        fasttext, skipgram, glove = (metric.value for metric in app.metric)
        assert float(fasttext) > 0.9 and skipgram == glove == "none"
        assert int(re.search(r"has rank \*\*(\d+)", text)[1]) <= 3
    for part in exercise.parts if exercise.needs_app else ():
        if isinstance(part, Word):
            assert part.answers[0] in cells
        elif isinstance(part, Number) and part.margin:
            assert any(isinstance(cell, float) and part.accepts(str(cell)) for cell in cells)
        elif isinstance(part, Number):
            captions = " ".join(caption.value for caption in app.main.caption)
            assert part.answer in cells or re.search(rf"\b{part.answer:g}\b", text + captions)


@pytest.mark.parametrize("name", TOPICS)
def test_the_linked_view_shows_the_question_and_the_evidence(open_page, name):
    exercise = make_exercise(TOPICS[name], "1")
    shows_the_evidence(follow_link(open_page, name, "1", exercise), name, exercise)


@pytest.mark.slow
@pytest.mark.parametrize("name", TOPICS)
def test_so_does_the_link_of_every_version(open_page, name):
    for seed, exercise in versions(name)[:6]:
        shows_the_evidence(follow_link(open_page, name, seed, exercise), name, exercise)
