from hypothesis import given
from hypothesis import strategies as st

from ui.frame.model_names import short_names
from ui.frame.unique_labels import ROOM

SMALL = "GloVe for small texts"
SETTINGS = ["dim 3", "epochs 10000", "seed 1", "seed 2", "background " + "x" * 40]


def named(*models):
    return list(short_names(dict(enumerate(models))).values())


def test_a_name_holds_the_setting_that_tells_the_run_apart():
    shared = ["epochs 300", "window 4"]
    assert named((SMALL, []), (SMALL, [*shared, "seed 1"]), (SMALL, [*shared, "seed 2"])) == [
        SMALL,
        "Small GloVe, seed 1 +2",
        "Small GloVe, seed 2 +2",
    ]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([SMALL, "GloVe", "GloVe with a background"]),
            st.lists(st.sampled_from(SETTINGS), unique=True),
        ),
        max_size=9,
    )
)
def test_names_fit_and_differ(models):
    names = named(*models)
    assert len(set(names)) == len(names)
    assert all(len(name) <= ROOM for name in names)
