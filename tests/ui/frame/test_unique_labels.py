from hypothesis import given
from hypothesis import strategies as st

from ui.frame.unique_labels import ROOM, disambiguate

SMALL = "GloVe for small texts, dim 128"


def apart(*labels):
    return list(disambiguate(dict(enumerate(labels))).values())


def test_runs_begin_with_the_settings_that_differ():
    assert apart(SMALL, f"{SMALL}, epochs 30", f"{SMALL}, epochs 300", "Skip-gram, dim 100") == [
        SMALL,
        f"epochs 30 · {SMALL}",
        f"epochs 300 · {SMALL}",
        "Skip-gram, dim 100",
    ]


def test_readings_of_a_long_file_name_begin_with_how_they_were_read():
    name = "interviews_with_the_farmers_2019.txt"
    assert apart(name, f"{name} (phrases)", name) == [name, f"(phrases) · {name}", f"(2) · {name}"]


def test_short_equal_labels_are_numbered():
    assert apart("a.txt", "a.txt", "a.txt (2)") == ["a.txt", "a.txt (3)", "a.txt (2)"]


@given(st.lists(st.lists(st.sampled_from([SMALL, "x" * 40, "seed 1", "seed 12"]), min_size=1)))
def test_no_two_labels_are_the_same(parts):
    labels = apart(*(", ".join(each) for each in parts))
    assert len(set(labels)) == len(labels)


def test_a_difference_after_many_shared_settings_comes_into_view():
    long = f"{SMALL}, epochs 30, x max 10, alpha 0.5, window 4"
    labels = apart(f"{SMALL}, seed 3", f"{long}, seed 1", f"{long}, seed 2")
    assert len({label[:ROOM] for label in labels}) == 3
