"""How often a rare sense is noticed, and how often one is seen where there is none.

    python -m benchmarks.rare_senses TEXT... [--gather TEXT] [--real FOLDER] [--calibration]

Pairs are planted in each text at 70:30 and 90:10; with --gather, in sentences picked from a large
text. The nouns are held-out ones, or with --calibration those that set the verdict. FOLDER is
`data/CoarseWSD-20` of github.com/danlou/bert-disambiguation (Loureiro et al. 2020). Read
docs/senses.md first.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import engine
from benchmarks.one_sense_nouns import CALIBRATION, HELD_OUT
from engine.analysis.senses.pseudowords import make_pseudoword
from engine.models.borrowed.background import bundled_background_helps
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document

SHARES = (0.3, 0.1)
_FEWEST, _MOST_WORDS, _FEWEST_PLANTED = 12, 60, 4
_GATHERED = 16  # words of each kind in a gathered text
_RIGHT = 0.75  # with a lower balanced accuracy, what was noticed is something else

Truths = dict[str, np.ndarray]  # for each word, the sense of each of its occurrences
Planted = tuple[Corpus, dict[float, Truths]]  # its words, by the rare sense's share


def planting(corpus: Corpus, field_of: dict[str, int]) -> Planted:
    """Every fourth noun gets some lines of a noun from another field. The rest are left alone."""
    random = np.random.default_rng(0)
    present = sorted(filter(corpus.frequency, field_of), key=corpus.frequency, reverse=True)
    common = [word for word in present if corpus.frequency(word) >= _FEWEST]
    last = max(0.8 * len(common), _MOST_WORDS - 1)  # the rarest are kept to be planted
    common = [common[n] for n in np.linspace(0, last, _MOST_WORDS).astype(int) if n < len(common)]
    spare = [word for word in present if word not in common[1::4]]
    keep, pairs = np.ones(corpus.n_tokens, bool), {}
    for word, share in zip(common[1::4], cycle(SHARES)):
        lines = round(corpus.frequency(word) * share / (1 - share))
        able = [w for w in spare if field_of[w] != field_of[word] and corpus.frequency(w) >= lines]
        able = [other for other in able if other not in common] or able
        if able and lines >= _FEWEST_PLANTED:
            rare = spare.pop(spare.index(able[random.integers(len(able))]))
            keep[random.permutation(corpus.positions(rare))[lines:]] = False
            pairs[word, rare] = share
    alone = [word for word in common if not any(word in pair for pair in pairs)]
    return _planted(corpus.filtered(keep), pairs, alone)


def gathered(text: str, field_of: dict[str, int]) -> Iterator[Planted]:
    """Two texts of single sentences, each picked for a word, as a search for keywords gives them.

    Such a word is far commoner than in running text, and shapes the vectors of its company.
    """
    sentences = defaultdict(list)
    for sentence in re.split(r"(?<=[a-z]\.) (?=[A-Z])|\n", text.replace("/", " ")):
        if len(own := field_of.keys() & re.findall("[a-z]+", sentence.lower())) == 1:
            sentences[own.pop()].append(sentence)
    for seed in (0, 1):
        random, lines, pairs, alone = np.random.default_rng(seed), [], {}, []
        spare = [w for w in random.permutation(sorted(sentences)) if len(sentences[w]) >= 150]
        for share in (*SHARES, 0) * _GATHERED:
            wanted = int(np.geomspace(150, 3000)[random.integers(50)])
            word = max(spare, key=lambda other: min(wanted, len(sentences[other])))
            rare = next(other for other in spare if field_of[other] != field_of[word])
            size = min(wanted, len(sentences[word]))
            for each, count in ((word, size), (rare, round(size * share / (1 - share)))):
                lines += [
                    sentences[each][n] for n in random.permutation(len(sentences[each]))[:count]
                ]
            spare.remove(word)
            if share:
                pairs[word, spare.pop(spare.index(rare))] = share
            else:
                alone.append(word)
        corpus = build_corpus([Document("gathered", "\n".join(lines))], boundary="line")
        yield _planted(corpus, pairs, alone)


def _planted(corpus: Corpus, pairs: dict[tuple[str, str], float], alone: list[str]) -> Planted:
    text, truths = make_pseudoword(corpus, list(pairs), balanced=False)
    words: dict[float, Truths] = {share: {} for share in SHARES}
    for share, (word, truth) in zip(pairs.values(), truths.items(), strict=True):
        words[share][word] = truth
    return text, words | {0: {word: np.zeros(text.frequency(word), int) for word in alone}}


def coarse_wsd(folder: Path) -> tuple[Corpus, Truths]:
    """All its sentences as one text. An occurrence that has no label gets -1."""
    sentences, start = [], 0
    senses: dict[str, dict[int, int]] = defaultdict(dict)  # by word, then by its first byte
    for data in sorted(folder.glob("*/*.data.txt"), key=lambda p: (p.parent, "test" in p.name)):
        gold = data.with_name(data.name.replace("data", "gold")).read_bytes().split()
        for line, sense in zip(data.read_bytes().splitlines(), gold, strict=True):
            place, sentence = line.split(b"\t")
            before = sum(len(token) + 1 for token in sentence.split(b" ")[: int(place)])
            senses[data.parent.name][start + before] = int(sense)
            sentences.append(sentence)
            start += len(sentence) + 1
    corpus = build_corpus([Document(folder.name, b"\n".join(sentences).decode())], boundary="line")
    return corpus, {
        word: np.array([own.get(b, -1) for b in corpus.token_starts[corpus.positions(word)]])
        for word, own in senses.items()
    }


def balanced_accuracy(truth: np.ndarray, labels: np.ndarray) -> float:
    """The mean recall of the true senses, each paired with the group that suits it best."""
    table = np.zeros((truth.max() + 1, labels.max() + 1))
    np.add.at(table, (truth[truth >= 0], labels[truth >= 0]), 1)
    recalls = table / table.sum(axis=1, keepdims=True)
    return float(recalls[linear_sum_assignment(-recalls)].sum() / len(recalls))


def scored(corpus: Corpus, truths: Truths, vectors: Vectors) -> list[tuple[bool, float]]:
    """For each word: whether a second sense is noticed, and the accuracy with k given."""
    results = []
    for word, truth in truths.items():
        found = engine.find_senses(corpus, vectors, word, k=max(2, int(truth.max()) + 1))
        results.append((found.suggested_k > 1, balanced_accuracy(truth, found.labels)))
    return results


def summary(results: list[tuple[bool, float]], has_senses: bool = True) -> str:
    noticed = f"{sum(seen for seen, _ in results)} of {len(results)}"
    if not (has_senses and results):
        return noticed
    right = sum(seen and accuracy > _RIGHT for seen, accuracy in results)
    mean = np.mean([accuracy for _, accuracy in results])
    return f"{noticed} noticed, {right} rightly; balanced accuracy {mean:.3f}"


def opening_vectors(corpus: Corpus) -> Vectors:
    """The model that an upload of this text opens with."""
    background = engine.sample("wikipedia").vectors() if bundled_background_helps(corpus) else None
    return engine.train(corpus, threads=1, background=background).vectors


def report(title: str, results: dict[float, list[tuple[bool, float]]]) -> None:
    print(f"{title}: false alarms {summary(results[0], has_senses=False)}")
    for share in SHARES:
        print(f"  a sense of {share:.0%}: {summary(results[share])}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("texts", nargs="*")
    parser.add_argument("--gather", type=Path)
    parser.add_argument("--real", type=Path)
    parser.add_argument("--calibration", action="store_true")
    given = parser.parse_args()
    nouns = CALIBRATION if given.calibration else HELD_OUT
    sets = {text: [planting(engine.read_corpus([text]), nouns)] for text in given.texts}
    if given.gather:
        sets["gathered"] = list(gathered(given.gather.read_text("utf-8"), nouns))
    total: dict[float, list[tuple[bool, float]]] = defaultdict(list)
    for text, planted in sets.items():
        results: dict[float, list[tuple[bool, float]]] = defaultdict(list)
        for corpus, words in planted:
            vectors = opening_vectors(corpus)
            for share, truths in words.items():
                scores = scored(corpus, truths, vectors)
                results[share] += scores
                total[share] += scores
        report(text, results)
    if len(sets) > 1:
        report("In all", total)
    if given.real:
        corpus, truths = coarse_wsd(given.real)
        print(f"Real words: {summary(scored(corpus, truths, opening_vectors(corpus)))}")


if __name__ == "__main__":
    main()
