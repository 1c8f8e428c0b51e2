import threading
import time

import numpy as np

from engine import GloVe
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary
from ui.runtime.cache import MISSING, Cache, key_of, size_of


def vectors():
    return Vectors(Vocabulary(["a", "b"]), np.zeros((2, 50_000), np.float32))


def test_the_least_recently_used_values_go_first():
    cache = Cache(limit_bytes=10_000)
    for key in range(10):
        cache.put(key, np.zeros(1000, np.uint8))
    cache.get(0)
    cache.put("new", np.zeros(2000, np.uint8))
    assert [key for key in range(10) if cache.get(key) is MISSING] == [1, 2]
    assert cache.used_bytes == 10_000


def test_thirty_visitors_share_one_computation():
    cache, calls, results = Cache(10**6), [], []

    def compute():
        calls.append(1)
        time.sleep(0.05)
        return object()

    threads = [
        threading.Thread(target=lambda: results.append(cache.value("k", compute)))
        for _ in range(30)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(calls), len(results), len(set(results))) == (1, 30, 1)


def test_settings_are_named_by_value_and_results_by_identity():
    one, other = vectors(), vectors()
    assert key_of((GloVe(dim=3), one)) == key_of((GloVe(dim=3), one))
    assert key_of(GloVe(dim=3)) != key_of(GloVe(dim=4))
    assert key_of(one) != key_of(other)


def test_arrays_that_differ_anywhere_have_different_keys():
    a = np.zeros(1_000_000)
    b = a.copy()
    b[654_321] = 1
    assert key_of(a) != key_of(b)


def test_a_closure_is_named_by_what_it_holds():
    def adder(n):
        return lambda x: x + n

    assert key_of(adder(1)) == key_of(adder(1)) != key_of(adder(2))


def test_size_reaches_the_arrays_inside():
    assert 400_000 <= size_of({"run": [vectors()]}) < 402_000
