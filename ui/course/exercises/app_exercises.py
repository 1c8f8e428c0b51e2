"""Exercises that are answered in the app. The engine computes each answer from a sample."""

from dataclasses import asdict
from functools import cache
from random import Random

from engine.analysis.geometry.analogies import analogy
from engine.analysis.geometry.nearest_neighbours import neighbours
from engine.analysis.geometry.similarity import closeness
from engine.analysis.subwords.ngram_decomposition import ngram_pieces
from engine.counts.cooccurrence import count
from engine.counts.count_matrix import Counts
from engine.counts.probability_ratios import ratios
from engine.models.skipgram.method import FastText
from engine.models.training import train
from engine.models.vectors import Vectors
from engine.samples import samples
from ui.course.exercises.marking import Exercise, Link, Number, Topic, Word, choice

_TIE = 0.01  # pages show cosines to two decimals


def _counts(name: str) -> Counts:
    sample = samples()[name]
    return count(sample.corpus(), **asdict(sample.counting))


@cache
def _vectors(name: str) -> Vectors:
    """The model that the sample opens on."""
    return train(_counts(name), samples()[name].settings).vectors


@cache
def _fasttext(name: str) -> Vectors:
    sample = samples()[name]
    return train(sample.corpus(), FastText.for_size(sample.tokens)).vectors


def _best(ranking: list[tuple[str, float]]) -> tuple[str, ...]:
    return tuple(word for word, score in ranking if score >= ranking[0][1] - _TIE)


def _cells(rng: Random) -> Exercise:
    word, window = rng.choice(("hunts", "at", "through", "fox", "owl")), rng.randint(1, 3)
    counts = count(samples()["four-sentences"].corpus(), window=window)
    other = rng.choice([k for k in counts.words if counts.cell(word, k)])
    cell, total = counts.cell(word, other), float(counts.row(word).sum())
    parts = (
        Number(
            f"What is the count in the cell of `{word}` and `{other}`?",
            f"Find the row of `{word}`, and follow it to the column of `{other}`.",
            cell,
        ),
        Number(f"What does the row of `{word}` add up to?", "Add every cell of the row.", total),
        Number(
            f"So what is P({other} | {word})?",
            "Divide the cell's count by the row's total.",
            cell / total,
            0.01,
        ),
    )
    words = " ".join(k for k in counts.words if k == word or counts.cell(word, k))
    params = {"show": "table", "word": word, "counts": f"{window}-flat-1"}
    params |= {"words": words, "row": word, "column": other}
    return Exercise(
        f"The text is counted with a window of {window} on each side.",
        parts,
        Link("Open the table", "matrix", "four-sentences", params),
        "A row of counts, divided by its total, is all that GloVe ever learns about a word.",
        needs_app=True,
    )


def _probes(rng: Random) -> Exercise:
    a, b = rng.sample([rng.choice(("ice", "frost", "snow")), rng.choice(("steam", "mist"))], 2)
    probes = [*rng.choice((("solid", "gas"), ("cold", "hot"))), rng.choice(("water", "fashion"))]
    rng.shuffle(probes)
    ratio = ratios(_counts("ice-steam"), a, b, probes).ratio
    top, level = ratio.idxmax(), (ratio - 1).abs().idxmin()
    parts = (
        Word(f"Which probe is most typical of `{a}`?", "Look for the largest ratio.", (top,)),
        Number("What is its ratio?", f"Divide P(k | {a}) by P(k | {b}).", float(ratio[top]), 0.05),
        Word(
            "Which probe is least useful for telling the two words apart?",
            "Its ratio is nearest to 1, not 0.",
            (level,),
        ),
    )
    return Exercise(
        f"A probe is a third word k, used to compare `{a}` with `{b}`.",
        parts,
        Link(
            "Open the ratios", "ratios", "ice-steam", {"a": a, "b": b, "probes": " ".join(probes)}
        ),
        "A ratio far from 1 tells two words apart. A probe shared by both gives 1.",
        needs_app=True,
    )


def _neighbour(rng: Random) -> Exercise:
    word = rng.choice(("king", "girl", "paris", "italy", "horse", "bread", "castle", "prince"))
    near = neighbours(_vectors("royals"), word)
    hint = "Use the list of neighbours, because the flat map distorts distances."
    return Exercise(
        "Do not change the model after you open the link.",
        (
            Word(f"Which word is nearest to `{word}`?", hint, _best(near)),
            Number(
                "What is their cosine?",
                "It is shown beside the word in the list.",
                near[0][1],
                0.02,
            ),
        ),
        Link("Open the map", "map", "royals", {"show": "map", "word": word}),
        "The nearest word is the one used in the most similar contexts, measured in all "
        "dimensions.",
        needs_app=True,
    )


def _analogy(rng: Random) -> Exercise:
    people = (("man", "king"), ("woman", "queen"), ("boy", "prince"), ("girl", "princess"))
    places = (("france", "paris"), ("italy", "rome"), ("spain", "madrid"), ("japan", "tokyo"))
    (a, b), (c, _) = rng.sample(rng.choice((people, places)), 2)
    found = analogy(_vectors("royals"), a, b, c)
    hint = "Read the first row of the answers."
    return Exercise(
        f"`{a}` is to `{b}` as `{c}` is to what?",
        (
            Word(f"Which word is nearest to {b} − {a} + {c}?", hint, _best(found.answers)),
            Number("What is its cosine?", hint, found.answers[0][1], 0.02),
            Word(
                f"Which word is nearest to `{c}` alone, apart from those three?",
                "Look for the answer that needs no arithmetic.",
                _best(found.baseline),
            ),
        ),
        Link("Open the analogy", "analogies", "royals", {"show": "one", "qa": a, "qb": b, "qc": c}),
        "The arithmetic makes a difference only if the two words that you found are different.",
        needs_app=True,
    )


def _unseen(rng: Random) -> Exercise:
    word = rng.choice(("kittens", "carrots", "turnips", "comets", "footballer", "asteroids"))
    vectors = _fasttext("word-forms")
    parts = (
        Number(
            f"How many n-grams of `{word}` were seen in training?",
            "Leave out those that the chart marks as never seen.",
            ngram_pieces(vectors, word).seen_ngrams,
        ),
        Word(
            "Which word is nearest to their sum?",
            "Read the list beside the chart, with no piece switched off.",
            _best(neighbours(vectors, word)),
        ),
    )
    return Exercise(
        f"The word `{word}` never occurs in the text.",
        parts,
        Link("Take the word apart", "subwords", "word-forms", {"show": "word", "typed": word}),
        "A word that is not in the text gets its vector from words with a similar spelling.",
        needs_app=True,
    )


def _opposites(rng: Random) -> Exercise:
    a, b = rng.choice((("hot", "cold"), ("big", "small"), ("fast", "slow"), ("happy", "sad")))
    found = closeness(_vectors("opposites"), a, b)
    hint = "Read the first row of the table under the chart."
    why = choice(
        rng,
        "Why are they so close?",
        "Look at the contexts that they share.",
        ["They stand among the same words"],
        ["They often stand next to each other", "They are spelt alike", "Training was too short"],
    )
    parts = (
        Number(f"What is the cosine of `{a}` and `{b}`?", hint, found.cosine, 0.02),
        Number(f"What is the rank of `{b}` among the neighbours of `{a}`?", hint, found.rank),
        why,
    )
    params = {"show": "opposites", "opposites": f"{a} {b}"}
    return Exercise(
        "Words with opposite meanings might be expected to have cosine −1.",
        parts,
        Link("Open the pair", "blind_spots", "opposites", params),
        "Vectors record the contexts of a word, and opposites are used in the same contexts.",
        needs_app=True,
    )


IN_THE_APP = {
    "cells": Topic(id="Counts", title="Counts", write=_cells),
    "probes": Topic(id="Probes", title="Probes", write=_probes),
    "neighbour": Topic(id="Neighbours", title="Neighbours", write=_neighbour),
    "analogy": Topic(id="An analogy", title="An analogy", write=_analogy),
    "unseen": Topic(id="A new word", title="A new word", write=_unseen),
    "opposites": Topic(id="Opposites", title="Opposites", write=_opposites),
}
