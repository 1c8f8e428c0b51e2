import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.analysis.compare.metadata_splits import has_a_middle, usual_threshold
from engine.errors import InputError
from engine.text.corpus import build_corpus
from engine.text.document import Document
from engine.text.structure import column_named, in_periods

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def column_of(cells):
    documents = [Document(str(n), "tea", {"score": str(cell)}) for n, cell in enumerate(cells)]
    return column_named(build_corpus(documents), "score")


def test_numbers_at_the_end_of_a_floats_range_are_missing():
    column = column_of(["1e308", "-1e308", "inf", "nan", "9" * 400, *(n / 2 for n in range(95))])
    assert column.kind == "number" and (column.codes < 0).tolist() == [True] * 5 + [False] * 95
    periods = in_periods(column)
    assert (periods.labels[0], periods.labels[-1]) == ("0 to under 5", "45 to under 50")


@given(st.lists(st.floats() | st.integers(), max_size=8), st.floats(5e-324, 1e298))
@example([], 5e-324)
@example([1e300, -1e300], 1.0)
@example([10**30], 1.0)
def test_every_number_falls_into_a_range_with_a_short_label(odd, step):
    column = column_of([*odd, *(n * step for n in range(-25, 25))])
    periods = in_periods(column)
    assert np.array_equal(periods.codes < 0, column.codes < 0)
    assert column.kind != "number" or max(map(len, periods.labels)) < 50
    assert not has_a_middle(column) or np.isfinite(float(usual_threshold(column)))


@pytest.mark.parametrize("width", [5e-324, 1e-20])
def test_a_width_that_is_too_narrow_is_refused(width):
    with pytest.raises(InputError, match="Choose a longer period"):
        in_periods(column_of([0.5, 1, 2]), width)
