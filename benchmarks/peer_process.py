"""One side of a comparison, from a text file to a vector file, in a process of its own.

python -m benchmarks.peer_process ours|gensim METHOD TEXT VECTORS
"""

import sys
from typing import Any

THREADS = 2
SHARED: dict[str, Any] = {"epochs": 5, "window": 5, "min_count": 5}
DIM, NEGATIVES, RATE, SUBSAMPLE = 100, 5, 0.05, 1e-4


def ours(method: str, text: str, out: str) -> None:
    import engine

    corpus = engine.read_corpus([text])
    if method == "glove":  # the settings of Stanford's demo.sh
        counts = engine.count(corpus, 15, "harmonic", 5, threads=THREADS)
        del corpus
        print(f"{len(counts.words):,} words, {counts.matrix.nnz:,} cells")
        run = engine.train(counts, engine.GloVe(dim=50, epochs=15, x_max=10), THREADS)
    elif method in ("skipgram", "fasttext"):
        kind = engine.SkipGram if method == "skipgram" else engine.FastText
        settings = kind(dim=DIM, negatives=NEGATIVES, rate=RATE, subsample=SUBSAMPLE, **SHARED)
        run = engine.train(corpus, settings, THREADS)
    else:
        run = engine.train(corpus, engine.PpmiSvd() if method == "ppmi-svd" else None, THREADS)
        print(f"engine.train took {run.seconds:.1f} s")
    engine.write_vectors(run.vectors, out)


def gensim(method: str, text: str, out: str) -> None:
    from gensim.models import FastText, Word2Vec

    kind = Word2Vec if method == "skipgram" else FastText
    # `corpus_file` is gensim's faster way in: its threads then read the file without the GIL.
    model = kind(
        corpus_file=text,
        sg=1,
        vector_size=DIM,
        negative=NEGATIVES,
        alpha=RATE,
        sample=SUBSAMPLE,
        workers=THREADS,
        **SHARED,
    )
    model.wv.save_word2vec_format(out)


if __name__ == "__main__":
    {"ours": ours, "gensim": gensim}[sys.argv[1]](*sys.argv[2:])
