"""Themes beside NMF on TF-IDF, on labelled tables: python -m benchmarks.themes PATH...

A path is a CSV file with the columns `label` and `text`, or a folder of them. Both methods are
told the number of labels, and scored by their normalised mutual information with the labels.
NMF is tried with plain and with logarithmic counts, and its better score is given.
"""

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score as nmi

import engine


def nmf_labels(texts: Sequence[str], k: int, logarithmic: bool) -> np.ndarray:
    weights = TfidfVectorizer(
        stop_words="english", min_df=2, max_df=0.5, sublinear_tf=logarithmic
    ).fit_transform(texts)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return NMF(k, init="nndsvda", random_state=0).fit_transform(weights).argmax(axis=1)


def compare(path: Path) -> str:
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    k = table["label"].nunique()
    corpus = engine.read_corpus([path], column="text")
    vectors = engine.train(corpus).vectors
    ours = nmi(corpus.metadata["label"], engine.find_themes(corpus, vectors, k).labels)
    peer = max(nmi(table["label"], nmf_labels(table["text"], k, log)) for log in (False, True))
    proposed = len(engine.find_themes(corpus, vectors))
    return f"| {path.stem} | {len(table):,} | {k} | {ours:.2f} | {peer:.2f} | {proposed} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    print("| Data | Documents | Labels | Themes | NMF | Number proposed |\n" + "|---" * 6 + "|")
    for path in parser.parse_args().paths:
        for file in sorted(path.glob("*.csv")) if path.is_dir() else [path]:
            print(compare(file), flush=True)


if __name__ == "__main__":
    main()
