"""Each paper exercise is solved again here from the words of its prompt, as a student would."""

import json
import re
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.samples import samples
from ui.course.exercises.attempts import NOT_CHECKED, NOT_TRIED, NOT_YET, RIGHT, Work
from ui.course.exercises.marking import Choice, Number, Word, make_exercise
from ui.course.exercises.number_parser import possible_values
from ui.course.exercises.topics import TOPICS

seeds = st.text(max_size=6)


def mark(exercise, values):
    return exercise.mark(list(map(str, values)))


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d+(?:,\d{3})*(?:\.\d+)?", text)]


@given(seeds)
def test_ratio(seed):
    exercise = make_exercise(TOPICS["ratio"], seed)
    ice, with_ice, steam, with_steam = numbers(exercise.prompt)
    assert mark(exercise, [round(with_ice * steam / (ice * with_steam), 2)]) == (True,)
    assert mark(exercise, [with_ice / with_steam]) == (False,)  # the row totals were forgotten


@given(seeds)
def test_weights(seed):
    exercise = make_exercise(TOPICS["weighting"], seed)
    x_max = numbers(exercise.prompt)[-1]
    for part in exercise.parts[:4]:
        (x,) = numbers(part.ask)
        assert part.accepts(f"{min((x / x_max) ** 0.75, 1):.3f}")
    assert not exercise.parts[0].accepts(f"1/{x_max}")


@given(seeds)
def test_gradients_agree_with_finite_differences(seed):
    exercise = make_exercise(TOPICS["gradient"], seed)
    e1, e2, u1, u2, b, c, log_x, f = numbers(exercise.prompt.split("Take")[1])
    r = e1 * u1 + e2 * u2 + b + c - log_x
    slopes = [(n[-2] - n[-1]) / 0.2 for n in (numbers(part.ask) for part in exercise.parts[3:])]
    assert slopes == pytest.approx([2 * f * r, 2 * f * r * u1], abs=0.001)
    assert all(mark(exercise, [round(x, 2) for x in (r, *slopes, *slopes)]))


@given(seeds)
def test_ngrams_of_a_plural(seed):
    exercise = make_exercise(TOPICS["plural"], seed)
    letters = len(exercise.link.params["form_a"])
    assert exercise.parts[0].answer == sum(letters + 3 - n + 1 for n in range(3, 7))
    assert exercise.parts[1].answer == sum(letters + 1 - n + 1 for n in range(3, 7))


@given(seeds)
def test_counts_by_eye(seed):
    exercise = make_exercise(TOPICS["cells"], seed)
    word, window = exercise.link.params["word"], int(numbers(exercise.prompt)[0])
    lines = [line.split() for line in samples()["four-sentences"].documents()[0].text.splitlines()]
    met = [
        other
        for line in lines
        if word in line
        for place, other in enumerate(line)
        if 0 < abs(place - line.index(word)) <= window
    ]
    cell = met.count(exercise.parts[0].ask.split("`")[3])
    assert all(mark(exercise, [cell, len(met), round(cell / len(met), 2)]))


@pytest.mark.parametrize("name", TOPICS)
def test_a_seed_names_a_version(name):
    versions = [make_exercise(TOPICS[name], str(seed)) for seed in range(12)]
    assert make_exercise(TOPICS[name], "3") == versions[3]
    assert any(version != versions[0] for version in versions)
    assert not any(versions[0].mark([""] * len(versions[0].parts)))


def test_marking():
    assert Number("", "", 0.33, 0.01).accepts("0.34")
    assert not Number("", "", 0.33, 0.01).accepts("0.35")
    assert Word("", "", ("queen",)).accepts(" “Queen”. ")
    ticks = Choice("", "", ("a", "b", "c"), frozenset("ab"), several=True)
    assert [ticks.accepts(tuple(given)) for given in ("ba", "a", "abc")] == [True, False, False]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, [13.75]) for typed in ("13,75", "55/4", " 55 / 4", "13 3/4", "13¾", "= 13.75")),
        *((typed, [-0.5]) for typed in ("−0,5", "-.5", "-1/2", "-50 %", "-5e-1", "-½", "－０.５")),
        ("27,5/2", [13.75]),
        ("0,032", [0.032]),
        ("1,375", [1.375, 1375]),
        ("1.375,5", [1375.5]),
        ("1 375", [1375]),
        *((typed, []) for typed in ("", ".", "1/0", "1/2/3", "nan", "1e999", "1,2,3", "13 75")),
    ],
)
def test_numbers_as_students_type_them(typed, meant):
    assert possible_values(typed) == meant


@given(st.text("0123456789.,/ -e%²½٣'", max_size=9))
def test_any_text_is_a_number_or_not(typed):
    assert all(isinstance(value, float) for value in possible_values(typed))


def test_a_hint_stays_while_another_part_is_mended():
    exercise, work = make_exercise(TOPICS["plural"], "1"), Work(("1", "1"))
    work.check(exercise)
    work.draft = ("2", *work.draft[1:])
    assert (work.mark_of(0), work.mark_of(1)) == (None, False)
    assert work.result()["typed since the last check"] == "2 | 1 | (blank) | (blank)"


def test_checking_after_each_part_is_one_attempt():
    exercise, work = make_exercise(TOPICS["plural"], "1"), Work()
    for work.draft in (("1",), ("1", "2"), ("3", "2")):
        work.check(exercise)
    assert [attempt.answers[:2] for attempt in work.attempts] == [("1", "2"), ("3", "2")]


def test_the_record_stops_at_the_first_right_attempt():
    exercise, work = make_exercise(TOPICS["ratio"], "1"), Work()
    right = f"{exercise.parts[0].answer:.2f}"
    statuses = []
    for answer in ("", "0", "0", right, "5000"):
        work.draft = (answer,)
        work.check(exercise)
        statuses.append(work.status)
    assert statuses == [NOT_TRIED, NOT_YET, NOT_YET, RIGHT, RIGHT]
    assert list(work.result().values()) == [RIGHT, 2, "1 of 1", right, ""]
    assert Work.from_json(json.loads(json.dumps(asdict(work)))) == work


def test_an_answer_that_was_never_checked_is_in_the_results():
    assert list(Work(("7", ("a", "b"))).result().values()) == [NOT_CHECKED, 0, "", "7 | a + b", ""]


@pytest.mark.parametrize(
    "saved",
    [None, 3, "x", [], {"draft": [1], "attempts": []}, {"draft": [], "attempts": [[[], []]]}],
)
def test_a_note_of_another_shape_is_an_empty_sheet(saved):
    assert Work.from_json(saved) == Work()
