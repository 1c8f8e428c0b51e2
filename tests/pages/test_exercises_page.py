import pytest

from ui.course.exercises.in_app import IN_THE_APP
from ui.course.exercises.marking import Choice, Number, Word, pose
from ui.course.exercises.on_paper import ON_PAPER

TOPICS = ON_PAPER | IN_THE_APP


def check(app):
    return next(button for button in app.button if button.label == "Check").click().run()


@pytest.mark.parametrize("name", TOPICS)
def test_right_answers_are_accepted(open_page, name):
    app = open_page("exercises", seed="right", exercise=name)
    for number, part in enumerate(pose(TOPICS[name], "right").parts):
        key = f"answer right {name} {number}"
        if isinstance(part, Number):
            app.number_input(key).set_value(round(float(part.answer), 3))
        elif isinstance(part, Word):
            app.text_input(key).set_value(part.answers[0].upper())
        elif isinstance(part, Choice) and part.several:
            for option in part.answers:
                app.checkbox(f"{key} {option}").check()
        else:
            app.radio(key).set_value(*part.answers)
    assert check(app).success[0].value.startswith("Right")


def test_a_wrong_answer_gets_a_hint_and_a_clean_link_and_is_kept(open_page):
    app = open_page("exercises", seed="wrong", corpus="bank", model="glove~dim-2", word="loan")
    app.number_input[0].set_value(-1.0)
    check(app)
    assert any("total of its own row" in element.value for element in app.markdown)
    (link,) = app.main.get("page_link")
    assert link.proto.query_string == "corpus=ice-steam&a=ice&b=steam&seed=wrong&exercise=ratio"
    assert open_page("exercises", seed="wrong").number_input[0].value == -1
    assert open_page("exercises", seed="another").number_input[0].value is None


@pytest.mark.parametrize("name", ["probes", "neighbour", "analogy", "unseen", "opposites"])
def test_the_linked_view_shows_the_answers(open_page, name):
    exercise = pose(TOPICS[name], "1")
    link = exercise.link
    app = open_page(link.page, corpus=link.corpus, **link.params)
    assert not app.warning
    cells = [cell for table in app.dataframe for cell in table.value.to_numpy().ravel()]
    for part in exercise.parts:
        if isinstance(part, Word):
            assert part.answers[0] in cells
        elif isinstance(part, Number) and part.margin:
            assert any(isinstance(cell, float) and part.accepts(cell) for cell in cells)
