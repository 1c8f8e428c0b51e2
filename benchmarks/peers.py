"""This engine beside Stanford's GloVe and gensim: time, peak memory and scores, on two threads.

python -m benchmarks.peers --glove-build DIR --data DIR [METHOD:SIZE ...]
"""

import argparse
import ast
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks.peer_process import THREADS

ROOT = Path(__file__).parent.parent
METHODS = ("glove", "skipgram", "fasttext", "ppmi-svd", "default")
_RECORD_BYTES = 16


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    remark: str = ""


def measure(command: list[object], source: Path | None = None, sink: Path | None = None) -> Cost:
    """Wall time and peak resident memory of one process. Without a sink, it prints the remark."""
    with ExitStack() as files:
        out = (
            files.enter_context(sink.open("w+b"))
            if sink
            else files.enter_context(tempfile.TemporaryFile())
        )
        began = time.perf_counter()
        process = subprocess.Popen(
            [str(part) for part in command],
            cwd=sink.parent if sink else ROOT,
            stdin=files.enter_context(source.open("rb")) if source else subprocess.DEVNULL,
            stdout=out,
            stderr=subprocess.DEVNULL if sink else None,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            raise SystemExit(f"Failed: {command}")
        out.seek(0)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(seconds, peak / 1e6, "" if sink else out.read().decode().strip())


def stanford(build: Path, text: Path, out: Path) -> Cost:
    vocabulary, cells, shuffled, log = (out.with_name(n) for n in ("v", "c", "s", "log"))
    words = ["-vocab-file", vocabulary]
    fit = ["-x-max", 10, "-iter", 15, "-vector-size", 50, "-binary", 2, "-threads", THREADS]
    files = ["-input-file", shuffled, "-save-file", out.with_suffix("")]
    costs = [
        measure([build / "vocab_count", "-min-count", 5], text, vocabulary),
        measure([build / "cooccur", "-memory", 4, "-window-size", 15, *words], text, cells),
        measure([build / "shuffle", "-memory", 4], cells, shuffled),
        measure([build / "glove", *fit, *files, *words], None, log),
    ]
    size = len(vocabulary.read_bytes().splitlines())
    remark = f"{size:,} words, {cells.stat().st_size // _RECORD_BYTES:,} cells"
    return Cost(sum(c.seconds for c in costs), max(c.megabytes for c in costs), remark)


def in_python(side: str, method: str, text: Path, out: Path) -> Cost:
    return measure([sys.executable, "-m", "benchmarks.peer_process", side, method, text, out])


def report(case: str, side: str, cost: Cost, data: Path, vectors: Path) -> None:
    scorer = [sys.executable, "-B", data / "score.py", vectors]
    scores = " / ".join(map(str, ast.literal_eval(measure(scorer).remark).values()))
    figures = f"{cost.seconds:8.1f} s {cost.megabytes:7,.0f} MB"
    print(f"{case:14}{side:9}{figures}   {scores:22} {cost.remark}", flush=True)


def compare(case: str, build: Path | None, data: Path, folder: Path) -> None:
    method, size = case.split(":")
    text, out, opening = folder / f"{size}.txt", folder / "vectors.txt", folder / "opening.txt"
    if not text.exists():
        measure([sys.executable, "-B", data / "plain.py", size, text])
    with text.open("rb") as whole:
        opening.write_bytes(whole.read(500_000))
    in_python("ours", method, opening, out)  # compiles the kernels
    ours = in_python("ours", method, text, out)
    report(case, "ours", ours, data, out)
    if method == "glove" and build:
        name, peer = "Stanford", stanford(build, text, out)
    elif method in ("skipgram", "fasttext"):
        name, peer = "gensim", in_python("gensim", method, text, out)
    else:
        return
    report(case, name, peer, data, out)
    speed, memory = peer.seconds / ours.seconds, ours.megabytes / peer.megabytes
    print(f"{'':14}{speed:.1f} times as fast, in {memory:.0%} of the memory", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=[f"{method}:2m" for method in METHODS])
    parser.add_argument("--glove-build", type=Path, help="the folder of Stanford's four programs")
    parser.add_argument("--data", type=Path, required=True, help="holds plain.py and score.py")
    options = parser.parse_args()
    build = options.glove_build and options.glove_build.resolve()
    print("Scores: analogies % / WordSim-353 / SimLex-999")
    with tempfile.TemporaryDirectory() as folder:
        for case in options.cases:
            compare(case, build, options.data.resolve(), Path(folder))


if __name__ == "__main__":
    main()
