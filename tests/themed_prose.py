"""Made-up English with known themes, for the tests of the overview."""

import random

from engine.text.corpus import build_corpus
from engine.text.document import Document

SUBJECTS = [
    ["boat", "harbour", "sail", "tide", "anchor", "mast", "crew", "wave", "rope", "deck"],
    ["loan", "bank", "interest", "debt", "coin", "price", "wage", "tax", "rent", "profit"],
    ["oven", "flour", "bread", "yeast", "dough", "crust", "baker", "salt", "butter", "cake"],
]
_GLUE = ["the", "a", "of", "and", "in", "with", "was", "for", "to", "by"]


def sentence(subject, seed, words=8):
    draw = random.Random(seed).choice
    return " ".join(f"{draw(_GLUE)} {draw(SUBJECTS[subject])}" for _ in range(words)) + "."


def posts(count=45, words=8):
    """Post n has subject n % 3."""
    return [sentence(n % 3, n, words) for n in range(count)]


def documents_of(texts):
    return [Document(f"d{n}", text, {"number": str(n)}) for n, text in enumerate(texts)]


def corpus_of(texts):
    return build_corpus(documents_of(texts), boundary="line")
