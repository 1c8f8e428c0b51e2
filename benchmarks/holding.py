"""Do the marks on a list of neighbours tell which ones hold?

    python -m benchmarks.holding FILE... [--methods borrowed small-glove]
    python -m benchmarks.holding --fit     # the weights of the estimate, from the samples alone

Both the estimate and the share of ten resamples are set against twenty other resamples, for the ten
neighbours of 200 words. A word is drawn by the root of its count.
"""

import argparse
from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import engine
from benchmarks.borrowing import corpus_of, paragraphs
from engine.analysis.geometry.bootstrap_stability import RELIABLE, Resamples, train_on_resamples
from engine.analysis.geometry.neighbour_reliability import neighbour_trust, stability_features
from engine.models.default_settings import default_counting
from engine.models.registry import METHODS
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus

FITTED = ("small-glove", "glove", "skipgram", "fasttext", "borrowed")


def lists(vectors: Vectors) -> Iterator[tuple[str, list[str]]]:
    assert vectors.frequencies is not None
    chances, size = np.sqrt(vectors.frequencies), len(vectors.words)
    for row in np.random.default_rng(0).choice(
        size, min(size, 200), False, chances / chances.sum()
    ):
        yield vectors.words[row], [near for near, _ in vectors.nearest(vectors.words[row])]


def trained(corpus: Corpus, method: str, *times: int) -> list[Resamples]:
    settings, counting = (
        METHODS[method].for_size(corpus.n_tokens),
        default_counting(corpus.n_tokens),
    )
    vectors = engine.train(corpus, settings).vectors
    return [
        train_on_resamples(corpus, vectors, counting, settings, n, seed)
        for seed, n in enumerate(times)
    ]


def holds(vectors: Vectors, method: str, resamples: Resamples | None) -> np.ndarray:
    tables = (neighbour_trust(vectors, *asked, method, resamples) for asked in lists(vectors))
    return np.concatenate([table["holds"] for table in tables])


def check(corpus: Corpus, method: str) -> None:
    ten, others = trained(corpus, method, 10, 20)
    truth = holds(ten.vectors, method, others)
    for name, resamples in (("estimate", None), ("ten resamples", ten)):
        shown = holds(ten.vectors, method, resamples)
        marks = np.digitize(np.round(shown, 1), (0.5, RELIABLE))
        kept = [f"{truth[marks == m].mean():.0%}" if m in marks else "–" for m in (2, 1, 0)]
        print(
            f"  {method}, {name}: AUC {roc_auc_score(truth >= RELIABLE, shown):.2f}, mean error "
            f"{np.abs(shown - truth).mean():.2f}; the three marks stay {', '.join(kept)}",
            flush=True,
        )


def fit() -> None:
    lines, tokens_a_line = paragraphs(None)
    texts = [engine.sample(name).corpus() for name in ("royals", "bank", "ice-steam")]
    texts += [corpus_of(lines[: int(n / tokens_a_line)]) for n in (3e3, 1e4, 3e4, 1e5, 3e5)]
    for method in FITTED:
        rows, shares = [], []
        slow = method in ("skipgram", "fasttext")
        for corpus in texts[:-1] if slow else texts:
            (found,) = trained(corpus, method, 4 if slow else 6)
            vectors = found.vectors
            shares.append(holds(vectors, method, found))
            for word, near in lists(vectors):
                rows.append(
                    stability_features(
                        vectors, word, np.array([vectors.words.rows[w] for w in near])
                    )
                )
        x, y = np.concatenate(rows), np.concatenate(shares)
        model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
        model.fit(np.r_[x, x], np.repeat([1, 0], len(y)), np.r_[y, 1 - y])
        print(f'    "{method}": {tuple(model.coef_[0].round(2).tolist())},', flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--methods", nargs="+", default=["borrowed", "small-glove"])
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    if options.fit:
        fit()
    for path in options.files:
        corpus = engine.read_corpus(path)
        print(f"{path}: {corpus.n_tokens:,} tokens")
        for method in options.methods:
            check(corpus, method)


if __name__ == "__main__":
    main()
