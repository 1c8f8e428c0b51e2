"""Do the intervals on an axis hold in other samples of a text? python -m benchmarks.axes

The State of the Union is dealt into disjoint samples. A few of them are resampled, and their
intervals are held against each word's mean position in all the others.
"""

import argparse

import numpy as np

import engine
from engine.analysis.bias.axis_bootstrap import axis_intervals
from engine.analysis.bias.semantic_axes import word_axis
from engine.analysis.geometry.bootstrap_stability import resampled_corpus, train_on_resamples
from engine.models.default_settings import default_counting

AXES = (
    (("he", "she"), ("his", "her"), ("men", "women")),
    (("war", "peace"),),
    (("foreign", "domestic"),),
)
PIECE = 2000  # tokens that stay together when the text is dealt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokens", type=int, default=120_000)
    parser.add_argument("--tested", type=int, default=3)
    parser.add_argument("--resamples", type=int, default=10)
    given = parser.parse_args()
    whole = engine.sample("sotu").corpus()
    bounds = np.arange(0, whole.n_tokens, PIECE)
    pieces, each = np.random.default_rng(0).permutation(len(bounds) - 1), given.tokens // PIECE
    starts = range(0, len(pieces) - each + 1, each)[:16]
    texts = [resampled_corpus(whole, bounds, pieces[start : start + each]) for start in starts]
    runs = [engine.train(text, threads=1) for text in texts]
    outcomes = []
    for text, run in zip(texts[: given.tested], runs, strict=False):
        counting = default_counting(text.n_tokens)
        drawn = train_on_resamples(text, run.vectors, counting, run.settings, given.resamples)
        others = [other.vectors for other in runs if other is not run]
        for pairs in AXES:
            own = {word for pair in pairs for word in pair}
            able = [v for v in others if all(word in v for word in own)]
            if len(able) < 5 or not all(word in run.vectors for word in own):
                continue
            words = [w for w in run.vectors.words if w not in own and all(w in v for v in able)]
            found = axis_intervals(drawn, word_axis(run.vectors, pairs), words)
            elsewhere = np.array([word_axis(v, pairs).positions(v, words) for v in able])
            mean = elsewhere.mean(axis=0)
            covered = (found.low <= mean) & (mean <= found.high)
            same = (elsewhere * found.positions > 0).mean(axis=0)
            outcomes.append([covered, found.sure, same, mean * found.positions > 0])
    covered, sure, same, same_mean = np.hstack(outcomes)
    print(f"{len(covered):,} intervals; {covered.mean():.1%} hold the others' mean position")
    for name, chosen in (("leave out zero", sure == 1), ("hold zero", sure == 0)):
        print(
            f"{chosen.mean():.1%} {name}: on the same side in {same[chosen].mean():.1%} of the "
            f"other samples, and {same_mean[chosen].mean():.1%} on the side of their mean"
        )


if __name__ == "__main__":
    main()
