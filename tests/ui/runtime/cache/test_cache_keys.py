from functools import partial

import numpy as np
import pytest

from engine import GloVe
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary
from ui.runtime.cache.cache_keys import key_of


def test_settings_are_named_by_value_and_results_by_identity():
    one, other = (Vectors(Vocabulary(["a"]), np.zeros((1, 5), np.float32)) for _ in range(2))
    assert key_of(len, GloVe(dim=3), one) == key_of(len, GloVe(dim=3), one)
    assert key_of(len, GloVe(dim=3)) != key_of(len, GloVe(dim=4))
    assert key_of(len, one) != key_of(len, other)


def test_arrays_that_differ_anywhere_have_different_keys():
    a = np.zeros(1_000_000)
    b = a.copy()
    b[654_321] = 1
    assert key_of(len, a) != key_of(len, b)


def test_a_function_is_named_by_its_full_name_and_a_closure_is_never_shared():
    def adder(n):
        return lambda x: x + n

    assert key_of(key_of).maker[-1] == ("ui.runtime.cache.cache_keys", "key_of")
    assert len({key_of(adder(n)) for n in (1, 1, 2)}) == 3


@pytest.mark.parametrize(
    "functions",
    [
        (lambda x: x + 1, lambda x: x + 2),
        (lambda x: min(x), lambda x: max(x)),
        [lambda x, n=n: x + n for n in (1, 2)],
        [lambda x, *, n=n: x + n for n in (1, 2)],
        (partial(round, ndigits=1), partial(round, ndigits=2)),
        (np.sin, np.cos),
        ("a".join, "b".join),
    ],
)
def test_different_functions_never_share_a_key(functions):
    first, second = functions
    assert key_of(first) == key_of(first) != key_of(second)


def test_equal_arguments_of_different_types_have_different_keys():
    arguments = [1, 1.0, True, "1", (), [], {}, {"a": "b"}, (("a", "b"),), None]
    assert len({key_of(repr, argument) for argument in arguments}) == len(arguments)
