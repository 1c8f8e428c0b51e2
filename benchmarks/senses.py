"""How well planted senses are found, and how long senses and a concordance take.

    python -m benchmarks.senses TEXT

Every pair is merged at once and the default model is trained once, so no vector knows the answers.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import engine
from engine.analysis.search.concordance import cell_concordance, word_concordance
from engine.analysis.senses.pseudowords import accuracy, make_pseudoword
from engine.models.default_settings import default_counting
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus

# The method's constants were chosen on the first set. The second was only ever scored.
PAIRS = {
    "tuning": """guitar/volcano wine/aircraft horse/algorithm church/protein football/ocean
        novel/engine railway/disease prison/planet bridge/poetry tax/bird castle/software
        election/mineral hospital/galaxy ship/grammar forest/piano oil/marriage temple/circuit
        coffee/missile museum/virus desert/orchestra airport/philosopher cotton/equation
        lawyer/fish tower/gene""",
    "held-out": """opera/tank glass/senator cheese/satellite baseball/molecule bishop/camera
        lake/theorem dog/currency painting/bomb rice/telescope chess/cancer magazine/acid
        soldier/vowel island/processor sugar/treaty dance/steel parliament/insect hotel/electron
        poem/motor coal/actor garden/database blood/stadium weapon/fruit highway/prophet
        cattle/symphony""",
}
REAL_WORDS = ("bank", "bass", "java", "mercury", "oxygen", "violin", "however")
FEWEST = 20  # occurrences that a word needs to take part
REPEATS = 3


def usable_pairs(corpus: Corpus, names: str) -> list[tuple[str, str]]:
    pairs = [name.partition("/")[::2] for name in names.split()]
    return [pair for pair in pairs if min(map(corpus.frequency, pair)) >= FEWEST]


def seconds(work: Callable[[], object]) -> float:
    """The median, after one run that compiles the kernels."""
    times = []
    for _ in range(1 + REPEATS):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


def show_real_words(corpus: Corpus, vectors: Vectors) -> None:
    for word in (word for word in REAL_WORDS if corpus.frequency(word) >= FEWEST):
        found = engine.find_senses(corpus, vectors, word)
        senses = zip(found.shares, found.typical_words, strict=True)
        described = "; ".join(f"{share:.0%} {' '.join(words[:4])}" for share, words in senses)
        print(f"{word}: {'weak' if found.weak else 'clear'}: {described}")


def show_times(corpus: Corpus, vectors: Vectors) -> None:
    counting = default_counting(corpus.n_tokens)

    def open_lines(word: str) -> object:
        return word_concordance(corpus, word).take(slice(10)).lines()

    def open_cell(word: str) -> object:
        return cell_concordance(corpus, counting, word, corpus.words[1]).take(slice(10)).lines()

    for word in (corpus.words[0], corpus.words[len(vectors.words) // 50]):
        print(
            f"{word} ({corpus.frequency(word):,} occurrences): "
            f"senses {seconds(partial(engine.find_senses, corpus, vectors, word)):.2f} s, "
            f"concordance of the word {seconds(partial(open_lines, word)):.3f} s, "
            f"of a cell {seconds(partial(open_cell, word)):.3f} s"
        )


def main(text: str) -> None:
    original = engine.read_corpus([text])
    sets = {name: usable_pairs(original, names) for name, names in PAIRS.items()}
    corpus, truths = make_pseudoword(
        original, [p for pairs in sets.values() for p in pairs], balanced=True
    )
    vectors = engine.train(corpus).vectors
    for name, pairs in sets.items():
        scores = {
            word: accuracy(truths[word], engine.find_senses(corpus, vectors, word, k=2).labels)
            for word in map("/".join, pairs)
        }
        if scores:
            worst = min(scores, key=scores.__getitem__)
            print(
                f"{len(scores)} {name} pairs: mean accuracy {statistics.mean(scores.values()):.1%}"
                f", lowest {scores[worst]:.1%} ({worst})"
            )
    show_real_words(corpus, vectors)
    show_times(corpus, vectors)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
