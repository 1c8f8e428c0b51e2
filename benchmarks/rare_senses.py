"""How often a rare sense is noticed, and how often one is seen where there is none.

    python -m benchmarks.rare_senses TEXT... [--gather TEXT] [--real FOLDER] [--borrow]

Pairs are planted in each text at 90:10 and 97:3; with --gather, in sentences picked from a large
text. FOLDER is `data/CoarseWSD-20` of
github.com/danlou/bert-disambiguation (Loureiro et al. 2020). Read docs/senses.md first.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import engine
from engine.analysis.senses.pseudowords import make_pseudoword
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document

# Nouns that a model chose as having one main sense, a field a line. A pair is of two fields.
FIELDS = """
guitar piano orchestra violin singer album symphony jazz song dancing
wine coffee cheese rice sugar beer pizza salad chicken dinner breakfast sauce burger sandwich
aircraft airport railway highway airline car locomotive carriage luggage flight
algorithm software database computer internet broadband phone website laptop
protein gene molecule enzyme bacteria oxygen electron nitrogen hydrogen
football baseball stadium chess rugby tennis championship basketball tournament
ocean forest island lake volcano mountain river valley garden rain
disease hospital cancer patients surgery infection illness nurse
prison lawyer police murder crime jury attorney
planet galaxy telescope astronomer comet spacecraft
poetry poem magazine newspaper philosopher grammar vowel library
tax currency inflation economy salary profits price investors income
bird cattle insect dog horse sheep mammals
castle museum hotel cathedral restaurant village parking
election senator parliament treaty voters president democracy
missile soldier weapon army troops regiment warfare
marriage mother father daughter aunt uncle husband wife wedding
cotton coal steel petroleum timber copper
film actor television actress movie cinema
prophet prayer theology clergyman bible
equation theorem geometry algebra
university teacher students
morning evening winter summer
"""
FIELD_OF = {word: n for n, line in enumerate(FIELDS.splitlines()) for word in line.split()}
SHARES = (0.1, 0.03)
_FEWEST, _MOST_WORDS = 60, 48
_GATHERED = 16  # words of each kind in a gathered text
_RIGHT = 0.75  # with a lower balanced accuracy, what was noticed is something else

Truths = dict[str, np.ndarray]  # for each word, the sense of each of its occurrences


def plantings(corpus: Corpus) -> Iterator[tuple[Corpus, dict[float, Truths]]]:
    """Two texts, with their words by the rare sense's share. Each word is left alone in one."""
    present = sorted(filter(corpus.frequency, FIELD_OF), key=corpus.frequency, reverse=True)
    common = [word for word in present if corpus.frequency(word) >= _FEWEST]
    common = common[: min(_MOST_WORDS, len(present) * 2 // 3)]
    for half in (0, 1):
        random, spare = np.random.default_rng(half), present[len(common) :]
        keep, pairs = np.ones(corpus.n_tokens, bool), {}
        for number, word in enumerate(common[half::2]):
            share = SHARES[number % 2]
            lines = round(corpus.frequency(word) * share / (1 - share))
            able = [
                other
                for other in spare
                if FIELD_OF[other] != FIELD_OF[word] and corpus.frequency(other) >= lines
            ]
            if able:
                rare = spare.pop(spare.index(able[random.integers(len(able))]))
                keep[random.permutation(corpus.positions(rare))[lines:]] = False
                pairs[word, rare] = share
        yield _planted(corpus.filtered(keep), pairs, common[1 - half :: 2])


def gathered(text: str) -> Iterator[tuple[Corpus, dict[float, Truths]]]:
    """Two texts of single sentences, each picked for a word, as a search for keywords gives them.

    Such a word is far commoner than in running text, and shapes the vectors of its company.
    """
    sentences = defaultdict(list)
    for sentence in re.split(r"(?<=[a-z]\.) (?=[A-Z])|\n", text.replace("/", " ")):
        if len(own := FIELD_OF.keys() & re.findall("[a-z]+", sentence.lower())) == 1:
            sentences[own.pop()].append(sentence)
    for seed in (0, 1):
        random, lines, pairs, alone = np.random.default_rng(seed), [], {}, []
        spare = [w for w in random.permutation(sorted(sentences)) if len(sentences[w]) >= 150]
        for share in (*SHARES, 0) * _GATHERED:
            wanted = int(np.geomspace(150, 3000)[random.integers(50)])
            word = max(spare, key=lambda other: min(wanted, len(sentences[other])))
            rare = next(other for other in spare if FIELD_OF[other] != FIELD_OF[word])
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


def _planted(
    corpus: Corpus, pairs: dict[tuple[str, str], float], alone: list[str]
) -> tuple[Corpus, dict[float, Truths]]:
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


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("texts", nargs="*")
    parser.add_argument("--gather", type=Path)
    parser.add_argument("--real", type=Path)
    parser.add_argument("--borrow", action="store_true")
    given = parser.parse_args()
    background = engine.sample("wikipedia").vectors() if given.borrow else None
    sets = {text: plantings(engine.read_corpus([text])) for text in given.texts}
    if given.gather:
        sets["gathered"] = gathered(given.gather.read_text("utf-8"))
    for text, planted in sets.items():
        results: dict[float, list[tuple[bool, float]]] = defaultdict(list)
        for corpus, words in planted:
            vectors = engine.train(corpus, background=background).vectors
            for share, truths in words.items():
                results[share] += scored(corpus, truths, vectors)
        print(f"{text}: false alarms {summary(results[0], has_senses=False)}")
        for share in SHARES:
            print(f"  a sense of {share:.0%}: {summary(results[share])}")
    if given.real:
        corpus, truths = coarse_wsd(given.real)
        vectors = engine.train(corpus, background=background).vectors
        print(f"Real words: {summary(scored(corpus, truths, vectors))}")


if __name__ == "__main__":
    main()
