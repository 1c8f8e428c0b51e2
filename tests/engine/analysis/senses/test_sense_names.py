import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.senses.sense_names import SenseNames

FOUND = np.array([0, 0, 0, 0, 0, 0, 0, 1, 1, 1])
BOTH = SenseNames.none(10).given("money", FOUND, 0).given("river", FOUND, 1)


def senses(digits):
    return np.array(list(digits), int)


def test_names_follow_their_lines_when_the_senses_change_places():
    assert BOTH.of_senses(1 - FOUND) == ["river", "money"]
    assert BOTH.of_senses(senses("0001112222")) == ["money", "money", "river"]


def test_a_common_name_does_not_settle_on_the_rare_senses_lines():
    labels = senses("0001111111")  # the second has 4 lines of money, and all 3 of the river
    assert BOTH.of_senses(labels) == ["money", ""]
    assert BOTH.unmatched_names(labels) == ["river"]


def test_a_new_name_replaces_the_old_one_on_stray_lines_too():
    labels = senses("0000001111")
    renamed = BOTH.given("cash", labels, 0)
    assert renamed.names == ("river", "cash")
    assert renamed.of_lines.tolist() == [1] * 6 + [-1] + [0] * 3
    assert renamed.given("", labels, 1).of_senses(labels) == ["cash", ""]


def test_senses_keep_their_names_when_one_between_them_goes():
    labels = senses("0111112233")
    names = SenseNames.none(10).given("cash", labels, 0).given("gone", labels, 2)
    names = names.given("shore", labels, 3)
    after = names.after_move(names.of_senses(labels), [0, 1, 3], senses("0000001122"))
    assert after.of_senses(senses("0000001122")) == ["cash", "", "shore"]
    assert after.names == ("cash", "shore")


@given(st.lists(st.tuples(st.sampled_from(["a", "b", ""]), st.integers(0, 2)), max_size=8))
def test_a_sense_shows_the_name_that_it_was_last_given(renamings):
    labels, names, expected = senses("0120010"), SenseNames.none(7), [""] * 3
    for name, sense in renamings:
        names, expected[sense] = names.given(name, labels, sense), name
    assert names.of_senses(labels) == expected and names.unmatched_names(labels) == []
