"""What each departure from the paper is worth: GloVe for small texts, with one switched off.

python -m benchmarks.departures --data DIR TEXT [--pairs FILE ...]
"""

import argparse
import runpy
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import engine
from engine.models.default_settings import default_counting
from engine.models.method import Method
from engine.models.small_glove.objective import AS_IN_THE_PAPER


def variants(tokens: int) -> dict[str, Method]:
    usual = engine.SmallTextGloVe.for_size(tokens)
    off: dict[str, Any] = AS_IN_THE_PAPER
    found: dict[str, Method] = {usual.name: usual}
    found |= {f"Another seed ({seed})": replace(usual, seed=seed) for seed in (1, 2)}
    found |= {f"`{field}` off": replace(usual, **{field: off[field]}) for field in off}
    found["All off"] = replace(usual, **off)
    found["The paper's GloVe"] = engine.GloVe(dim=usual.dim)
    found["PPMI-SVD"] = engine.PpmiSvd(dim=usual.dim)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--data", type=Path, required=True, help="holds score.py")
    parser.add_argument("--pairs", type=Path, nargs="*", default=[], help="more similarity sets")
    options = parser.parse_args()
    score = runpy.run_path(str(options.data / "score.py"))["score"]
    corpus = engine.read_corpus([options.text])
    counts = engine.count(corpus, **asdict(default_counting(corpus.n_tokens)))
    for number, (name, settings) in enumerate(variants(corpus.n_tokens).items()):
        vectors = engine.train(counts, settings).vectors
        scores = score(vectors.words, vectors.matrix, options.pairs)
        if number == 0:
            print("| Model |", " | ".join(scores), "|\n|---" + "|---" * len(scores) + "|")
        figures = (f"{x:.{1 if test == 'analogies' else 3}f}" for test, x in scores.items())
        print(f"| {name} |", " | ".join(figures), "|", flush=True)


if __name__ == "__main__":
    main()
