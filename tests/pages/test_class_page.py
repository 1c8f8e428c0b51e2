import pytest

from ui.course.classroom import invitation, roster, tally
from ui.course.exercises.marking import pose
from ui.course.exercises.record import Work
from ui.course.exercises.topics import TOPICS
from ui.runtime import notes, server

RIGHT = str(pose(TOPICS["ratio"], "1").parts[0].answer)


@pytest.fixture
def open_as(open_page, monkeypatch):
    """open_as("ann", "exercises") in a class. The visitor "teacher" has the private link."""
    monkeypatch.setattr(server, "serves_class", lambda: True)

    def run(visitor, page, **params):
        for module in (server, notes):
            monkeypatch.setattr(module, "visitor", lambda: visitor)
        monkeypatch.setattr(server, "is_host", lambda: visitor == "teacher")
        return open_page(page, **params)

    roster.start_anew()
    yield run
    invitation.withdraw()


def answer(app, *typed):
    for text in typed:
        app.main.text_input[0].set_value(text)
        app.button("check").click().run()


def test_the_board_counts_students_once_and_names_nobody(open_as):
    for name, typed in {"ann": ("0,5", "1/2", "7", RIGHT), "bob": ("50%",), "eve": ()}.items():
        app = open_as(name, "exercises", seed=1)
        app.text_input("student").set_value(name.upper())
        answer(app.run(), *typed)
    answer(open_as("teacher", "exercises", seed=1), "9")
    server.library.cache_clear()  # a restart

    board = open_as("teacher", "host", show="answers")
    assert board.dataframe[0].value.iloc[0].tolist() == [
        "1. A ratio",
        1,
        2,
        "2 × “0.5”  ·  1 × “7”",
    ]
    assert "**3 joined**" in [text.value for text in board.markdown]
    table = tally.results(roster.students())
    assert table.query("exercise == '1. A ratio'")[
        ["name", "result", "attempts"]
    ].values.tolist() == [
        ["ANN", "right", 4],
        ["BOB", "not yet right", 1],
        ["EVE", "not tried", 0],
    ]

    open_as("teacher", "host").button("delete class").click().run()
    assert roster.students() == []


def test_each_wrongly_ticked_or_missed_box_is_tallied_alone():
    exercise = pose(TOPICS["sum"], "1")
    (part,) = exercise.parts
    (false,), (forgotten, *others) = set(part.options) - part.answers, sorted(part.answers)
    students = []
    for ticked in ((false, forgotten, *others), (false, *others)):
        work = Work(draft=(ticked,))
        work.check(exercise)
        students.append(roster.Student("", {"1": {"sum": work}}))
    found = [(made.answer, count) for made, count in tally.tally(students, "sum").mistakes]
    assert found == [(f"ticked: {false}", 2), (f"missed: {forgotten}", 1)]


def test_a_wrong_answer_stays_text(open_as):
    answer(open_as("mallory", "exercises", seed="**x**"), "![x](y) :red[z]")
    board = open_as("teacher", "host", show="answers", results="ratio")
    assert "**1 ×** `![x](y) :red[z]`" in [text.value for text in board.markdown]
    assert r"\*\*x\*\*" in board.subheader[0].value


def test_only_the_host_sees_the_class_or_invites_it(open_as):
    app = open_as("ann", "host", show="answers")
    assert not app.dataframe and not app.get("download_button")[1:]
    assert "invite" not in [button.key for button in open_as("ann", "exercises").button]
    assert invitation.offered() == ""
    teacher = open_as("teacher", "ratios", corpus="ice-steam", a="frost")
    teacher.button("invite").click().run()
    assert invitation.offered() == "./ratios?a=frost&corpus=ice-steam"
    open_as("teacher", "exercises").button("withdraw").click().run()
    assert invitation.offered() == ""
