"""Small texts with a known answer, for the tests of the models."""

from functools import cache

import numpy as np

import engine
from engine.text.corpus import build_corpus
from engine.text.document import Document

TOPICS = [[f"{topic}{n}" for n in range(10)] for topic in ("fish", "bird", "tree")]


def corpus_of(text):
    return build_corpus([Document("text", text)], boundary="line")


@cache
def topic_corpus(lines=150):
    """Each line draws its words from one topic, and from a few that all topics share."""
    random = np.random.default_rng(0)
    drawn = (random.choice([*TOPICS[n % 3], "the", "the", "of", "and"], 6) for n in range(lines))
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
