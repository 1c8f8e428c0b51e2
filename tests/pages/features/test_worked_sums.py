"""Every worked sum is read back from its text, and redone with exact fractions."""

import math
import re
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.objective.single_gradient_step import GradientStep
from engine.analysis.senses.sense_splits import SenseRows
from engine.models.cell_loss import CellLoss
from ui.course.exercises.paper_exercises import ON_PAPER
from ui.features.objective.worked_example import WorkedExample
from ui.features.word_senses.figures import row_as_sum

NUMBER = r"\d[\d,]*(?:\.\d+)?"
SUM = re.compile(
    rf"(?:: |is |adds |\* = |\n)((?:[-−+×/(){{}}^$ .,\d]|ln|e\^|\\min|\\times)+?)"
    rf"(?: =| is|, or) \*\*(−?{NUMBER})\*\*"
)
AS_PYTHON = {"−": "-", "×": "*", r"\times": "*", "\\min": "min", "^": "**", "{": "(", "}": ")"}


def value(text):
    text = re.sub(rf"ln ({NUMBER})", r"ln(\1)", text.replace("$", ""))
    text = re.sub(r"\d(?:,?\d)*(?:\.\d+)?", lambda n: f"F('{n[0].replace(',', '')}')", text)
    for written, python in AS_PYTHON.items():
        text = text.replace(written, python)
    return eval(text, {"F": Fraction, "ln": math.log, "e": math.e})


def checked_sums(text):
    sums = SUM.findall(text)
    for left, result in sums:
        half_a_digit = Fraction(1, 2 * 10 ** len(result.partition(".")[2]))
        assert abs(value(left) - value(result)) <= half_a_digit, f"{left} = {result}"
    return len(sums)


def test_the_check_finds_a_wrong_last_digit():
    assert checked_sums("The error is −0.154 − 2.079 = **−2.233**") == 1
    with pytest.raises(AssertionError):
        checked_sums("The error is −0.154 − 2.079 = **−2.234**")


@settings(derandomize=True, deadline=None)
@given(
    st.floats(0.01, 1e7),
    st.lists(st.floats(-3, 3), min_size=6, max_size=6),
    st.floats(1, 1e3),
    st.sampled_from([0, 0.05, 1.5]),
    st.floats(0.01, 3),
)
def test_one_step_adds_up_and_stays_near_the_unrounded_values(count, numbers, times, s, r):
    before, row, r = np.reshape(numbers, (2, 3)), count * times, r if s else 0
    weight, target = min(1, count / 100) ** 0.75 + r * r, math.log(count + s * row / 7)
    step = GradientStep(count, weight, target, before, before, (row, row), 7 * row, (r, r))
    example = WorkedExample(step, CellLoss(100, 0.75, s, 0.1))
    assert checked_sums(example.in_full()) == (7 if s else 5)
    shown = {label: value(number) for label, number, _ in example.in_short()}
    assert shown["Prediction"] - shown["Target"] == shown["Error"]
    assert shown["Error"] == pytest.approx(step.error(before), abs=0.004 + 0.02 / count)
    assert shown["Weight"] == pytest.approx(weight, abs=0.002)


@pytest.mark.parametrize("model", ["glove~dim-2~epochs-3", "small-glove~dim-2~epochs-3"])
@pytest.mark.parametrize("probe", ["water", "solid", "gas"])
def test_the_derivation_adds_up(open_page, model, probe):
    app = open_page("objective", corpus="ice-steam", model=model, probe=probe)
    assert sum(checked_sums(part.value) for part in app.markdown) == 3


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.floats(0, 9) | st.floats(0, 9000), min_size=3, max_size=3))
def test_the_rows_of_the_senses_add_up_to_the_row_of_the_word(counts):
    rows = SenseRows(["loan"], np.array(counts)[:, None], np.array([True]))
    figure = row_as_sum(rows, [0], "bank", ["a", "b", "c"])
    *parts, total = (value(trace.text[0]) for trace in figure.data if trace.type == "scatter")
    assert sum(parts) == total == pytest.approx(sum(counts), abs=0.5)


@pytest.mark.parametrize("seed", range(10))
def test_an_exercises_slope_follows_from_its_printed_losses(seed):
    for part in ON_PAPER["gradient"].write(Random(seed)).parts[-2:]:
        nudge, up, down = map(value, re.findall(r"\d+\.\d+", part.ask))
        assert part.answer == pytest.approx(float((up - down) / (2 * nudge)), abs=1e-9)
