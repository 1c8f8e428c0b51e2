"""Each paper exercise is solved again here from the words of its prompt, as a student would."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.samples import samples
from ui.course.exercises.in_app import IN_THE_APP
from ui.course.exercises.marking import NOT_TRIED, NOT_YET, RIGHT, Choice, Number, Word, Work, pose
from ui.course.exercises.on_paper import ON_PAPER

TOPICS = ON_PAPER | IN_THE_APP
seeds = st.text(max_size=6)


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d+(?:,\d{3})*(?:\.\d+)?", text)]


@given(seeds)
def test_ratio(seed):
    exercise = pose(TOPICS["ratio"], seed)
    ice, with_ice, steam, with_steam = numbers(exercise.prompt)
    assert exercise.mark([round(with_ice * steam / (ice * with_steam), 2)]) == (True,)
    assert exercise.mark([with_ice / with_steam]) == (False,)  # the row totals were forgotten


@given(seeds)
def test_weights(seed):
    exercise = pose(TOPICS["weighting"], seed)
    x_max = numbers(exercise.prompt)[-1]
    for part in exercise.parts[:4]:
        (x,) = numbers(part.ask)
        assert part.accepts(round(min((x / x_max) ** 0.75, 1), 3))
    assert not exercise.parts[0].accepts(1 / x_max)


@given(seeds)
def test_gradients_agree_with_finite_differences(seed):
    exercise = pose(TOPICS["gradient"], seed)
    e1, e2, u1, u2, b, c, log_x, f = numbers(exercise.prompt.split("Take")[1])
    r = e1 * u1 + e2 * u2 + b + c - log_x
    slopes = [(n[-2] - n[-1]) / 0.2 for n in (numbers(part.ask) for part in exercise.parts[3:])]
    assert slopes == pytest.approx([2 * f * r, 2 * f * r * u1], abs=0.001)
    assert all(exercise.mark([round(x, 2) for x in (r, *slopes, *slopes)]))


@given(seeds)
def test_ngrams_of_a_plural(seed):
    exercise = pose(TOPICS["plural"], seed)
    letters = len(exercise.link.params["form_a"])
    assert exercise.parts[0].answer == sum(letters + 3 - n + 1 for n in range(3, 7))
    assert exercise.parts[1].answer == sum(letters + 1 - n + 1 for n in range(3, 7))


@given(seeds)
def test_counts_by_eye(seed):
    exercise = pose(TOPICS["cells"], seed)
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
    assert all(exercise.mark([cell, len(met), round(cell / len(met), 2)]))


@pytest.mark.parametrize("name", TOPICS)
def test_a_seed_names_a_version(name):
    versions = [pose(TOPICS[name], str(seed)) for seed in range(12)]
    assert pose(TOPICS[name], "3") == versions[3]
    assert any(version != versions[0] for version in versions)
    assert not any(versions[0].mark([None] * len(versions[0].parts)))


def test_marking():
    assert Number("", "", 0.33, 0.01).accepts(0.34)
    assert not Number("", "", 0.33, 0.01).accepts(0.35)
    assert Word("", "", ("queen",)).accepts(" Queen ")
    ticks = Choice("", "", ("a", "b", "c"), frozenset("ab"), several=True)
    assert [ticks.accepts(list(given)) for given in ("ba", "a", "abc")] == [True, False, False]


def test_a_hint_stays_while_another_part_is_mended():
    exercise, work = pose(TOPICS["plural"], "1"), Work(draft={0: 1.0, 1: 1.0})
    work.check(exercise)
    work.draft[0] = 2.0
    assert (work.mark_of(0), work.mark_of(1)) == (None, False)


def test_the_record_stops_at_the_first_right_attempt():
    exercise, work = pose(TOPICS["ratio"], "1"), Work()
    right = round(exercise.parts[0].answer, 2)
    statuses = []
    for answer in (None, 0.0, 0.0, right, 5000.0):
        work.draft[0] = answer
        work.check(exercise)
        statuses.append(work.status)
    assert statuses == [NOT_TRIED, NOT_YET, NOT_YET, RIGHT, RIGHT]
    expected = {"result": RIGHT, "attempts": 2, "parts right": "1 of 1", "answers": f"{right:g}"}
    assert work.result() == expected
