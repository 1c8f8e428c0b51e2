"""Small texts with a known answer, and finite differences, for the tests of the models."""

from functools import cache

import numpy as np

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document

TOPICS = [[f"{topic}{n}" for n in range(10)] for topic in ("fish", "bird", "tree")]


def corpus_of(text):
    return build_corpus([Document("text", text)], boundary="line")


@cache
def topic_corpus(lines=150, strays=0):
    """Each line draws its words from one topic, and from a few that all topics share.

    `strays` words of any topic are in the draw too. Without them, topics never meet.
    """
    random = np.random.default_rng(0)
    shared, every = ["the", "the", "of", "and"], np.ravel(TOPICS)
    pools = ([*TOPICS[n % 3], *shared, *random.choice(every, strays)] for n in range(lines))
    drawn = (random.choice(pool, 6) for pool in pools)
    return corpus_of("\n".join(map(" ".join, drawn)))


@cache
def topic_counts():
    return engine.count(topic_corpus(), window=3)


def topic_gap(vectors):
    """The mean cosine within a topic, less the mean cosine between topics."""
    unit = vectors.unit([vectors.words.row(word) for topic in TOPICS for word in topic])
    same = np.kron(np.eye(3), np.ones((10, 10))).astype(bool)
    cosines = unit @ unit.T
    return cosines[same & ~np.eye(30, dtype=bool)].mean() - cosines[~same].mean()


def slopes(loss, values, nudge=1e-6):
    """The gradient by central differences."""
    found = np.zeros(values.shape)
    for place in np.ndindex(values.shape):
        change = np.zeros(values.shape)
        change[place] = nudge
        found[place] = (loss(values + change) - loss(values - change)) / (2 * nudge)
    return found
