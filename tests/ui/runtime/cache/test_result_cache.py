import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary
from ui.runtime.cache.cache_keys import key_of
from ui.runtime.cache.result_cache import MISSING, Cache, size_of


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


def test_idle_values_may_take_only_an_eighth_of_the_limit():
    now = [0]
    cache = Cache(80_000, clock=lambda: now[0])
    for key in range(40):
        cache.put(key, np.zeros(1000, np.uint8))
    now[0] = 1000
    cache.get(0)
    cache.put("new", np.zeros(7000, np.uint8))
    # 8,000 in use leave 72,000, which nine idle values fill.
    assert [key for key in range(40) if key in cache] == [0, *range(31, 40)]


def test_no_caller_can_change_what_the_cache_holds():
    cache = Cache(10**7)
    held = cache.value("arrays", lambda: {"run": [vectors()], "cells": csr_array(np.eye(2))})
    for array in (held["run"][0].matrix, held["cells"].data):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    held.clear()
    assert list(cache.get("arrays")) == ["run", "cells"]
    table = cache.value("table", lambda: pd.DataFrame({"count": [1, 2]}))
    table.loc[0, "count"], table["more"] = 9, 0
    assert cache.get("table").to_dict("list") == {"count": [1, 2]}
    assert key_of(len, cache.get("table")) == key_of(len, cache.get("table"))


def test_importing_the_app_starts_no_thread():
    script = "import threading, app; print(threading.active_count())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "1"


def test_size_reaches_the_arrays_inside():
    assert 400_000 <= size_of({"run": [vectors()]}) < 402_000
