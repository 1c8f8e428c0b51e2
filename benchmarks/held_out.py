"""Whether the held-out score ranks models as the English tests do.

python -m benchmarks.held_out --data DIR TEXT [--last TOKENS]

TEXT is a file or the name of a sample.
"""

import argparse
import runpy
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from scipy.stats import rankdata, spearmanr

import engine
from engine.analysis.evaluation.held_out import held_out_test, score_on
from engine.models.default_settings import default_counting
from engine.models.method import Method
from engine.models.registry import METHODS


def variants(tokens: int) -> dict[str, Method]:
    """Every method's defaults, and models that are too narrow, too wide or undertrained."""
    changes: list[tuple[type[Method], str, float]] = [
        (engine.SmallTextGloVe, "dim", 8),
        (engine.SmallTextGloVe, "dim", 24),
        (engine.SmallTextGloVe, "zero_weight", 0.0),
        (engine.GloVe, "epochs", 3),
        (engine.SkipGram, "epochs", 2),
        (engine.SkipGram, "window", 2),
        (engine.PpmiSvd, "dim", 16),
        (engine.PpmiSvd, "dim", 400),
    ]
    found = {method.name: method.for_size(tokens) for method in METHODS.values()}
    for method, name, value in changes:
        found[f"{method.name}, {name} {value}"] = replace(method.for_size(tokens), **{name: value})
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--data", type=Path, required=True, help="holds score.py")
    parser.add_argument("--last", type=int, default=600_000, help="use the text's last tokens")
    options = parser.parse_args()
    score = runpy.run_path(str(options.data / "score.py"))["score"]
    text = options.text
    corpus = engine.read_corpus([text]) if text.exists() else engine.sample(text.name).corpus()
    corpus = corpus.filtered(np.arange(corpus.n_tokens) >= corpus.n_tokens - options.last)
    test = held_out_test(corpus)
    if test is None:
        parser.error("The text is too short to hold any out.")
    counts = engine.count(test.training, **asdict(default_counting(corpus.n_tokens)), threads=1)
    size, held_out, english = len(counts.words), [], []
    for name, settings in variants(corpus.n_tokens).items():
        data = counts if settings.fits_counts else test.training
        vectors = engine.train(data, settings, threads=1).vectors
        scores = score(vectors.words[:size], vectors.matrix[:size])  # the same questions for all
        held_out.append(score_on(test, vectors).value)
        english.append(list(scores.values()))
        print(f"{name}: held out {held_out[-1]:.1%}, {scores}", flush=True)
    columns = dict(zip(scores, np.transpose(english), strict=True))
    columns["their mean rank"] = rankdata(english, axis=0).mean(axis=1)
    for name, column in columns.items():
        print(f"Spearman's rho with {name}: {spearmanr(held_out, column).statistic:.2f}")


if __name__ == "__main__":
    main()
