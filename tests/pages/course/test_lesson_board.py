import json

import pytest

from ui.course.classroom import answer_tally, class_controls
from ui.course.exercises import roster
from ui.course.lessons import lesson_file
from ui.course.lessons.lesson_file import Lesson, Question, Stop
from ui.runtime import server_state

QUESTIONS = (
    Question("n", "number", "¿Cuánto?", answer=0.5),
    Question("w", "word", "¿Qué palabra?", answer=("río",)),
    Question("c", "choices", "¿Cuáles?", answer=("a", "b"), options=("a", "b", "c")),
    Question("t", "text", "¿Por qué?"),
)
LESSON = Lesson("mine", "Mía", "es", (Stop("s", "", "", "ratios", {"corpus": "bank"}, QUESTIONS),))

pytestmark = pytest.mark.usefixtures("empty_server")


@pytest.fixture
def host(open_page):
    """The Host page of a lecturer who serves no class, and has a lesson of their own."""
    roster.reset()
    server_state.library().put_note(
        "local", None, "own lesson", "mine", lesson_file.to_data(LESSON)
    )
    return open_page("host")


def handed_in(student, answers, **changes):
    facts = {"format": "glovelab-results", "version": 1, "lesson": "mine", "student": student}
    return json.dumps(facts | {"name": student.title(), "answers": answers} | changes).encode()


def drop(app, *contents):
    files = [(f"{n}.json", content, "application/json") for n, content in enumerate(contents)]
    app.main.file_uploader[0].set_value(files).run()
    assert not app.exception and not app.error


def board(app):
    return "\n".join(text.value for text in app.main.markdown)


def test_dropped_files_are_marked_and_count_once(host):
    early = handed_in("ann", {"n": ["2"]})
    late = handed_in("ann", {"n": ["2", "1/2"], "c": [["a", "c"]], "t": ["No sé", "=Porque"]})
    drop(host, late, b"\xef\xbb\xbf" + handed_in("bob", {"n": ["2,0"], "w": ["Río"]}))
    drop(host, late, early)
    assert host.success[0].value == "Files added: 0. Already counted: 2."
    assert "**2 of 2**" in board(host) and "**2 ×** `2`" in board(host)
    assert "`missed: b`" in board(host) and "`ticked: c`" in board(host)
    assert "Ann" not in board(host)
    table = answer_tally.results(roster.students(), class_controls.lessons())
    assert table[["name", "result", "attempts", "answers"]].values.tolist() == [
        ["Ann", "right", 2, "1/2"],
        ["Ann", "not tried", 0, ""],
        ["Ann", "not yet right", 1, "a + c"],
        ["Ann", "not marked", 2, "=Porque"],
        ["Bob", "not yet right", 1, "2,0"],
        ["Bob", "right", 1, "Río"],
        ["Bob", "not tried", 0, ""],
        ["Bob", "not tried", 0, ""],
    ]
    assert answer_tally.results(roster.students()).answers.tolist()[:2] == ["1/2", "a + c"]


def test_each_bad_file_is_named_with_its_fault_and_the_good_one_counts(host):
    faults = {
        b"%PDF\xff": "cannot be read",
        b"[1]": "not a results file",
        handed_in("a", {}, version=2): "another version",
        handed_in("a", {}, lesson="x"): "a lesson that you do not have",
        handed_in("", {}): "“student” is missing",
        handed_in("a", {"n": "1"}): "“answers” is not a list",
        handed_in("a", {"n": [{}]}): "is not text",
    }
    drop(host, *faults, handed_in("eve", {"n": ["\ud800"], "gone": ["1"]}))
    lines = host.warning[0].value.split("\n\n")
    for number, (line, fault) in enumerate(
        zip(lines, [*faults.values(), "no longer"], strict=True)
    ):
        assert f"{number}.json" in line and fault in line
    assert [student.name for student in roster.students()] == ["Eve"]


def test_typed_text_is_projected_only_while_the_host_shows_it(host, open_page):
    drop(host, handed_in("ann", {id: ["rude"] for id in "nwct"}), handed_in("bob", {"t": ["kind"]}))
    assert "rude" not in board(host) and "kind" not in board(host)
    assert "2 not shown" in board(host)
    review = open_page("host", show="text", typed="mine.t")
    review.main.checkbox[1].check().run().button("Show the ticked").click().run()
    assert "`kind`" in board(host.run()) and "rude" not in board(host)
    review = open_page("host", show="text", typed="mine.t", list="shown")
    review.main.checkbox[0].check().run().button("Hide the ticked").click().run()
    assert "kind" not in board(host.run())
