import subprocess
import sys
from pathlib import Path

import numba
import pytest

from engine.compute import kernel_cache
from engine.compute.kernels import kernel


def double(number):
    return 2 * number


def starts_from_the_cache():
    """Compile as a new start would."""
    compiled = kernel(double)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "_folder", lambda: tmp_path / "kernels")
    return tmp_path / "kernels"


@pytest.mark.parametrize("content", [b"", b"\x80\x05junk"])
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_costs_one_compile(folder, suffix, content):
    assert not starts_from_the_cache()
    (path,) = folder.rglob(f"*.{suffix}")
    path.write_bytes(content)
    assert [starts_from_the_cache(), starts_from_the_cache()] == [False, True]


def test_a_folder_that_cannot_be_made_costs_a_compile(folder):
    folder.write_text("a file is in the way")
    assert not starts_from_the_cache()


def test_a_damaged_index_on_a_full_disk_costs_a_compile(folder, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    starts_from_the_cache()
    next(folder.rglob("*.nbi")).write_bytes(b"")
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile._open_for_write", full)
    assert not starts_from_the_cache()


def test_numbas_own_variable_moves_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert kernel_cache._folder.__wrapped__().parent == tmp_path


EVERY_KERNEL = """
import sys, engine
from engine.models.registry import METHODS
corpus = engine.sample("bank").corpus()
for method in METHODS.values():
    vectors = engine.train(corpus, method.for_size(corpus.n_tokens), threads=1).vectors
engine.search(corpus, engine.WordList("phrase", ["the *"], exclude=["the bank"]))
print(engine.find_senses(corpus, vectors, "bank").labels.tolist(), "numba.np.linalg" in sys.modules)
"""


def test_cached_kernels_run_without_numbas_compiler():
    command, root = [sys.executable, "-c", EVERY_KERNEL], Path(__file__).parents[3]
    first, second = (subprocess.check_output(command, cwd=root, text=True) for _ in range(2))
    assert second == first.replace("True", "False")
