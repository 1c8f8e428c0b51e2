"""A background for the texts of `topic_corpora.py`, with a known answer."""

from functools import cache

import numpy as np

from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary
from tests.topic_corpora import TOPICS, corpus_of

SHARED = ["the", "of", "and"]


@cache
def topic_background(moved=(), lacking=()):
    """Each word lies near its topic's axis. The `moved` ones lie near the next topic's."""
    axis = {word: (n + (word in moved)) % 3 for n, topic in enumerate(TOPICS) for word in topic}
    axis |= dict.fromkeys(SHARED, 3)
    words = [word for word in axis if word not in lacking]
    noise = np.random.default_rng(0).normal(0, 0.1, (len(words), 12))
    matrix = np.eye(12)[[axis[word] for word in words]] + noise
    return Vectors(Vocabulary(words), matrix.astype(np.float32))


def topic_text(lines=150):
    random = np.random.default_rng(0)
    return "\n".join(" ".join(random.choice([*TOPICS[n % 3], *SHARED], 8)) for n in range(lines))


@cache
def with_one_stray():
    """`fish0` occurs once, and among trees."""
    return corpus_of(topic_text().replace("fish0", "fish1") + "\ntree1 tree2 fish0 tree3")
