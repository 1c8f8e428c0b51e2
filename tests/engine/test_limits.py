"""Under a real memory cap, work that does not fit is refused before the memory is taken."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")

UNDER_A_CAP = """
import json, resource, sys
import psutil
import engine

small, large, packed = sys.argv[1:]
corpus = engine.read_corpus(small)
tasks = {
    "large": lambda: engine.read_corpus(large),
    "packed": lambda: engine.read_corpus(packed),
    "dimension": lambda: engine.train(corpus, engine.SkipGram(dim=1000, min_count=1), threads=1),
    "afterwards": lambda: engine.read_corpus(small).n_tokens,
}
cap = psutil.Process().memory_info().vms + 150_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
outcomes = {}
for name, task in tasks.items():
    try:
        outcomes[name] = task()
    except engine.InputError as error:
        outcomes[name] = str(error)
print(json.dumps(outcomes))
"""


def test_refusals_under_a_memory_cap(tmp_path):
    small, large, packed = (tmp_path / name for name in ("small.txt", "large.txt", "packed.gz"))
    small.write_text(" ".join(f"w{n}" for n in range(50_000)))
    large.write_bytes(b"the bank\n" * 5_000_000)
    packed.write_bytes(gzip.compress(b"the bank\n" * 1_000_000) * 100)
    command = [sys.executable, "-c", UNDER_A_CAP, small, large, packed]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    outcomes = json.loads(output)
    assert outcomes["large"].startswith("Reading large.txt needs about 225 MB of memory")
    assert outcomes["packed"].startswith("Unpacking packed needs about")
    assert "is free" in outcomes["dimension"]
    assert "dimension" in outcomes["dimension"]
    assert outcomes["afterwards"] == 50_000
