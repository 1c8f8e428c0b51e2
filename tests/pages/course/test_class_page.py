import errno
import os

import pytest

from engine.storage.item_store import digest
from engine.storage.workspace import import_workspace
from tests.workspace_files import export_workspace
from ui.course.classroom import answer_tally, shared_view_link
from ui.course.exercises import roster
from ui.course.exercises.attempts import Work
from ui.course.exercises.marking import make_exercise
from ui.course.exercises.topics import TOPICS
from ui.course.lessons.lesson_file import built_in
from ui.runtime import access_control, home_folder, server_state
from ui.runtime.startup import lifecycle

RIGHT = str(make_exercise(TOPICS["ratio"], "1").parts[0].answer)


@pytest.fixture
def open_as(open_page, monkeypatch):
    """open_as("ann", "exercises") in a class. The visitor "teacher" has the private link."""
    monkeypatch.setattr(access_control, "listens_on_network", lambda: True)

    def run(visitor, page, **params):
        monkeypatch.setattr(access_control, "visitor_secret", lambda _cookies: visitor)
        monkeypatch.setattr(access_control, "has_host_key", lambda _cookies: visitor == "teacher")
        return open_page(page, **params)

    roster.reset()
    yield run
    shared_view_link.withdraw()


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
    server_state.library.cache_clear()  # a restart

    board = open_as("teacher", "host", show="answers")
    assert board.dataframe[0].value.iloc[0].tolist() == [
        "1. A ratio",
        1,
        2,
        "2 × “0.5”  ·  1 × “7”",
    ]
    assert "**3 joined**" in [text.value for text in board.markdown]
    table = answer_tally.results(roster.students())
    assert table.query("exercise == '1. A ratio'")[
        ["name", "result", "attempts"]
    ].values.tolist() == [
        ["ANN", "right", 4],
        ["BOB", "not yet right", 1],
        ["EVE", "not tried", 0],
    ]

    open_as("teacher", "host").button("delete class").click().run()
    assert roster.students() == []


def ratio_results():
    table = answer_tally.results(roster.students()).query("exercise == '1. A ratio'")
    return table[["name", "result", "attempts"]].values.tolist()


def solve(open_as, visitor, *typed):
    app = open_as(visitor, "exercises", seed=1)
    app.text_input("student").set_value(visitor.title())
    answer(app.run(), *typed)
    return app


def test_answers_from_a_workspace_file_are_not_class_results(open_as, tmp_path):
    solve(open_as, "teacher", RIGHT)
    export_workspace(server_state.library(), "teacher", tmp_path / "file")
    assert not open_as("cyd", "saved", show="workspace").checkbox[0].value
    import_workspace(server_state.library(), tmp_path / "file", "cyd", personal=True)
    open_as("cyd", "exercises", seed=1)
    assert ratio_results() == [["", "not tried", 0]]


def test_a_new_class_counts_only_what_is_answered_in_it(open_as):
    solve(open_as, "dan", "7", RIGHT)
    roster.reset()
    open_as("dan", "start")
    assert ratio_results() == [["", "not tried", 0]]
    answer(open_as("dan", "exercises", seed=1), "8")
    assert ratio_results() == [["Dan", "not yet right", 1]]


def test_clearing_my_answers_leaves_the_teachers_record(open_as):
    app = solve(open_as, "fay", "7")
    app.button("delete answers").click().run()
    assert app.main.text_input[0].value == ""
    assert ratio_results() == [["Fay", "not yet right", 1]]
    answer(app, RIGHT)
    assert ratio_results() == [["Fay", "right", 2]]


def test_a_class_stored_in_format_2_keeps_its_results(open_as):
    solve(open_as, "gus", "7", RIGHT)
    roster.reset()
    server_state.library().put_note("class", None, "joined", digest("gus"), True)
    for _ in range(2):
        roster.migrate()
        server_state.library.cache_clear()
        assert ratio_results() == [["Gus", "right", 2]]
    assert server_state.library().notes.of("class") == []


def test_an_unsaved_answer_is_shown_to_its_owner_and_the_host_until_it_is_saved(
    open_as, monkeypatch
):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    open_as("other", "exercises")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        app = solve(open_as, "hal", RIGHT)
        assert "Not saved yet" in app.warning[0].value and "No space left" in app.warning[0].value
        assert "the class's answers" in open_as("teacher", "host").warning[0].value.replace(
            "\\", ""
        )
        assert not open_as("other", "exercises").warning
    lifecycle.save_unsaved()
    assert not open_as("hal", "exercises").warning
    server_state.library.cache_clear()
    assert ratio_results()[1] == ["Hal", "right", 1]


def test_damaged_results_are_shown_to_their_owner_and_the_host(open_as):
    solve(open_as, "ivy", RIGHT)
    for path in home_folder.path().glob(f"*/{digest('ivy')}/*.json"):
        if b'"attempts"' in path.read_bytes():
            path.write_bytes(b"")
    server_state.library.cache_clear()
    assert "student numbers: 1." in open_as("teacher", "host", show="answers").warning[0].value
    assert answer_tally.results(roster.students()).iloc[-1].tolist()[:5] == [
        1,
        "Ivy",
        "",
        "",
        "unreadable",
    ]
    app = open_as("ivy", "exercises")
    assert "1 cannot be read" in app.warning[0].value
    next(button for button in app.button if "cannot be read" in button.label).click().run()
    assert not app.warning


def test_each_wrongly_ticked_or_missed_box_is_tallied_alone():
    exercise = make_exercise(TOPICS["sum"], "1")
    (part,) = exercise.parts
    (false,), (forgotten, *others) = set(part.options) - part.answers, sorted(part.answers)
    students = []
    for ticked in ((false, forgotten, *others), (false, *others)):
        work = Work(draft=(ticked,))
        work.check(exercise)
        students.append(roster.Student("", {"1": {"sum": work}}))
    found = [(made.answer, count) for made, count in answer_tally.tally(students, "sum").mistakes]
    assert found == [(f"ticked: {false}", 2), (f"missed: {forgotten}", 1)]


def test_a_wrong_answer_stays_text(open_as):
    answer(open_as("mallory", "exercises", seed="**x**"), "![x](y) :red[z]")
    board = open_as("teacher", "host", show="answers", results="ratio")
    assert "1 not shown" in [text.value for text in board.markdown]
    assert "x" not in board.subheader[0].value
    assert open_as("teacher", "host", show="answers").dataframe[0].value.iat[0, 3] == "1 not shown"
    for place in ("ratio", "version"):
        review = open_as("teacher", "host", show="text", typed=place)
        assert not review.main.checkbox
        review.toggle("is private").set_value(True).run().main.checkbox[0].check().run()
        review.button("Show the ticked").click().run()
    board = open_as("teacher", "host", show="answers", results="ratio")
    assert "**1 ×** `![x](y) :red[z]`" in [text.value for text in board.markdown]
    assert r"\*\*x\*\*" in board.subheader[0].value


def test_only_the_host_sees_the_class_or_invites_it(open_as):
    app = open_as("ann", "host", show="answers")
    assert not app.dataframe and not app.main.get("download_button")
    assert "invite" not in [button.key for button in open_as("ann", "exercises").button]
    assert shared_view_link.offered() == ""
    teacher = open_as("teacher", "ratios", corpus="ice-steam", a="frost")
    teacher.button("invite").click().run()
    assert shared_view_link.offered() == "./ratios?a=frost&corpus=ice-steam"
    open_as("teacher", "exercises").button("withdraw").click().run()
    assert shared_view_link.offered() == ""


def test_the_host_page_names_the_offered_stop_and_withdraws_it(open_as):
    stop = built_in().find("ratios")
    open_as("teacher", stop.page, **built_in().address(stop)).button("invite").click().run()
    host = open_as("teacher", "host")
    assert f"leads to [stop {built_in().number(stop)}" in host.main.markdown[0].value
    host.button("withdraw").click().run()
    assert shared_view_link.offered() == ""
