"""The multilingual background: word vectors from a multilingual model's input embedding table.

The model's layers are never run, so this needs no inference library.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from engine.errors import InputError
from engine.models.borrowed import plain
from engine.models.borrowed.multilingual_download import (
    FILES,
    MODEL,
    REVISION,
    folder,
    is_downloaded,
)
from engine.models.borrowed.plain import unit
from engine.models.vectors import Vectors
from engine.vocabulary import Vocabulary

MAPPED_WORDS, _RIDGE = 20_000, 5.0
FILLING_IN = (
    "Words that it lacks were mapped into it from the multilingual background, by a ridge "
    f"regression on its {MAPPED_WORDS:,} most frequent words."
)
DESCRIPTION = (
    "In the multilingual background, a word's vector was the mean of its pieces' rows, weighted "
    f"by their lengths, in the input embedding table of {MODEL} (revision {REVISION[:7]}, "
    "Apache 2.0) [Reimers and Gurevych 2020]. The word was capitalised if that gave fewer pieces; "
    "in a tie, both spellings were averaged."
)
ADAPTATION = (
    f"A word of several pieces started at length {plain.SPLIT_LENGTH}, not 1. Each move was added "
    f"with weight {plain.ADDED}, and its principal components were appended with weight "
    f"{plain.APPENDED}. One more dimension marked function words. Words under the minimum count "
    "served as contexts only."
)
_TENSOR = "embeddings.word_embeddings.weight"
_UNKNOWN_PIECE = 3  # the id of <unk>


def word_vectors(words: Vocabulary) -> Vectors:
    """Each word's vector as `DESCRIPTION` defines it, centred; zero if a piece is unknown."""
    if not is_downloaded():
        raise InputError(
            "The multilingual background has not been downloaded to the machine that runs "
            "GloVe Lab. Until it is, use the text alone."
        )
    tokenizer, table = _load(folder())
    # The pieces keep their case, and a German noun or a name is whole only with its capital.
    as_given, given_pieces = _pooled(words, tokenizer, table)
    capital, capital_pieces = _pooled([word.capitalize() for word in words], tokenizer, table)
    as_given[given_pieces > capital_pieces] = 0
    capital[capital_pieces > given_pieces] = 0
    matrix = unit(as_given + capital)
    known = matrix.any(axis=1)
    matrix[known] -= matrix.sum(axis=0) / np.float32(known.sum() + 1)  # + 1: one word stays nonzero
    return Vectors(words, matrix)


def is_one_piece(words: Sequence[str]) -> np.ndarray:
    """Whether the table has a row for each whole word. Other words' vectors reflect spelling."""
    spellings = words, [word.capitalize() for word in words]
    return np.logical_or(*(_pooled(each, *_load(folder()))[1] == 1 for each in spellings))


def filled_in(words: Vocabulary, known: Vectors, rows: np.ndarray) -> Vectors:
    """The words' `rows` of `known`, at length 1. Where a row is -1, the vector is predicted."""
    matrix, lacking = known.unit(rows), rows < 0
    own = word_vectors(words).matrix[lacking]
    weights, mean, length = _linear_map(known, folder())
    matrix[lacking] = (length * unit(own @ weights) + mean) * own.any(axis=1, keepdims=True)
    return Vectors(words, matrix)


@lru_cache(maxsize=1)
def _linear_map(known: Vectors, _place: Path) -> tuple[np.ndarray, np.ndarray, float]:
    """The map to the centred vectors of `known`, their centre, and their mean length."""
    given = word_vectors(Vocabulary(known.words[:MAPPED_WORDS])).matrix
    wanted = known.unit(slice(MAPPED_WORDS))
    mean = wanted.mean(axis=0)
    gram = given.T @ given + _RIDGE * np.eye(given.shape[1], dtype=np.float32)
    weights = np.linalg.solve(gram, given.T @ (wanted - mean))
    return weights, mean, float(np.linalg.norm(wanted - mean, axis=1).mean())


def _pooled(words: Sequence[str], tokenizer: Any, table: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each word's unit vector, and its number of pieces."""
    plain = {"add_special_tokens": False, "padding": None, "truncation": None}
    pieces = [tokenizer.encode(word, **plain).ids for word in words]
    pieces = [[] if _UNKNOWN_PIECE in ids else ids for ids in pieces]
    sizes = np.array([len(ids) for ids in pieces])
    used, columns = np.unique(np.fromiter(chain(*pieces), np.int64), return_inverse=True)
    # A long piece is usually a stem, and a short one an ending, which says little about meaning.
    letters = [len(piece.lstrip("▁")) for piece in tokenizer.decode_tokens(used.tolist())]
    weights = np.array(letters, np.float32)[columns], columns, np.r_[0, sizes.cumsum()]
    from scipy.sparse import csr_array

    vectors = unit(csr_array(weights, (len(words), len(used))) @ table[used])
    return vectors, np.where(sizes, sizes, np.inf)


@lru_cache(maxsize=1)
def _load(place: Path) -> tuple[Any, np.ndarray]:
    from tokenizers import Tokenizer

    tokenizer, weights = (place / name for name in FILES)
    try:
        return Tokenizer.from_file(str(tokenizer)).compile(), _embedding_table(weights)
    except (OSError, ValueError, KeyError) as error:
        raise InputError(
            f"The multilingual background cannot be read. Delete {' and '.join(FILES)} from its "
            "folder, and download it again."
        ) from error


def _embedding_table(path: Path) -> np.ndarray:
    """Map the table of a safetensors file, so that only the rows in use are read."""
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        tensor = json.loads(file.read(min(length, path.stat().st_size)))[_TENSOR]
    return np.memmap(path, "<f4", "r", 8 + length + tensor["data_offsets"][0], (*tensor["shape"],))
