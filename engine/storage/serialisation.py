"""Saving and loading a corpus, vectors or a run as members of a zip archive.

Numba kernels do not check bounds, so loading validates every index and recomputes what it can.
A plain field with a default is stored under its name, and takes the default if a file lacks it.
"""

import codecs
import math
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, asdict, fields
from inspect import getmodule
from types import SimpleNamespace, UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from engine.counts.count_matrix import Counting
from engine.errors import InputError
from engine.models.method import Factors
from engine.models.registry import of_class_name
from engine.models.run import Replay, Run
from engine.models.subwords import HashedSubwords, NgramTable, Subwords
from engine.models.vectors import Vectors
from engine.storage.zip_container import Folder, expect
from engine.text.corpus import Corpus
from engine.text.words.token_rule import RULE_NAMES
from engine.vocabulary import Vocabulary

_BLOCK = 1 << 20
LONGEST_NGRAM = 10
LARGEST_COORDINATE = 1e15  # squares and their sums stay finite in float32


def put_corpus(folder: Folder, corpus: Corpus) -> None:
    about = {
        "document_names": list(corpus.document_names),
        "metadata": {column: list(values) for column, values in corpus.metadata.items()},
    }
    folder.put_json("corpus", about | _plain_values(corpus))
    folder.put_json("words", corpus.words)
    folder.put_bytes("text.txt", corpus.text)
    folder.put_array("tokens", corpus.tokens, "<i4")
    folder.put_array("token_starts", corpus.token_starts, "<u4")
    folder.put_array("token_lengths", corpus.token_lengths, "<u2")
    folder.put_array("segment_bounds", corpus.segment_bounds, "<i8")
    folder.put_array("document_bounds", corpus.document_bounds, "<i8")


def get_corpus(folder: Folder) -> Corpus:
    about, words, text = folder.json("corpus"), _words(folder), folder.bytes("text.txt")
    names = strings(about["document_names"])
    metadata = {string(column): strings(values) for column, values in about["metadata"].items()}
    expect(all(len(v) == len(names) for v in metadata.values()), "a column has the wrong length")
    expect(about["token_rule"] in RULE_NAMES, "the token rule is unknown")
    tokens = folder.array("tokens", "<i4", None)
    starts = folder.array("token_starts", "<u4", len(tokens))
    lengths = folder.array("token_lengths", "<u2", len(tokens))
    segments = folder.array("segment_bounds", "<i8", None)
    documents = folder.array("document_bounds", "<i8", len(names) + 1)
    for bounds in (segments, documents):
        rising = (bounds[1:] >= bounds[:-1]).all()
        expect(rising and bounds[0] == 0 and bounds[-1] == len(tokens), "bounds are out of order")
    _check_spans(text, starts, lengths)
    return Corpus(
        words=words,
        frequencies=_frequencies(tokens, len(words)),
        tokens=tokens,
        segment_bounds=segments,
        document_bounds=documents,
        document_names=names,
        metadata=metadata,
        text=text,
        token_starts=starts,
        token_lengths=lengths,
        **_saved_plain_values(Corpus, about),
    )


def _frequencies(tokens: np.ndarray, size: int) -> np.ndarray:
    expect(len(tokens) and tokens.min() >= 0 and tokens.max() < size, "a token has no word")
    frequencies = np.zeros(size, np.int64)
    for block in _blocks(len(tokens)):
        frequencies += np.bincount(tokens[block], minlength=size)
    expect(frequencies[-1] > 0 and (np.diff(frequencies) <= 0).all(), "words are out of order")
    return frequencies


def _check_spans(text: bytes, starts: np.ndarray, lengths: np.ndarray) -> None:
    """Check that every span from one token to another is valid UTF-8."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    for block in _blocks(len(text)):
        decoder.decode(text[block], final=block.stop >= len(text))
    expect((starts[1:] >= starts[:-1]).all(), "tokens are out of order")
    codes, plain = np.frombuffer(text, np.uint8), text.isascii()
    for block in _blocks(len(starts)):
        ends = starts[block].astype(np.int64) + lengths[block]
        expect(ends.max() <= len(text), "a token lies outside the text")
        for edges in () if plain else (starts[block], ends):
            inside = codes[edges[edges < len(text)]] & 0xC0 == 0x80
            expect(not inside.any(), "a token splits a character")


def _blocks(length: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK) for start in range(0, length, _BLOCK))


def put_vectors(folder: Folder, vectors: Vectors) -> None:
    subwords = vectors.subwords
    about = {
        "frequencies": vectors.frequencies is not None,
        "ngram_lengths": subwords and [subwords.shortest, subwords.longest],
        "ngrams_hashed": isinstance(subwords, HashedSubwords),
    }
    folder.put_json("vectors", about | _plain_values(vectors))
    folder.put_json("words", vectors.words)
    folder.put_array("matrix", vectors.matrix, "<f4")
    if vectors.frequencies is not None:
        folder.put_array("frequencies", vectors.frequencies, "<i8")
    if isinstance(subwords, Subwords):
        folder.put_json("ngrams", subwords.grams.tolist())
        folder.put_array("ngram_rows", subwords.gram_rows, "<i4")
    if subwords is not None:
        folder.put_array("ngram_table", subwords.table, "<f4")


def get_vectors(folder: Folder) -> Vectors:
    about, words = folder.json("vectors"), _words(folder)
    matrix = _coordinates(folder, "matrix", len(words), None)
    frequencies = subwords = None
    if about["frequencies"]:
        frequencies = folder.array("frequencies", "<i8", len(words))
        expect(frequencies.min() > 0, "a frequency is not positive")
    if about["ngram_lengths"]:
        subwords = _get_subwords(folder, about, words, matrix.shape[1])
    return Vectors(words, matrix, frequencies, subwords, **_saved_plain_values(Vectors, about))


def _get_subwords(folder: Folder, about: Any, words: Vocabulary, dim: int) -> NgramTable:
    shortest, longest = map(whole, about["ngram_lengths"])
    expect(1 <= shortest <= longest <= LONGEST_NGRAM, "the n-gram lengths are out of range")
    table = _coordinates(folder, "ngram_table", None, dim)
    if about.get("ngrams_hashed"):
        expect(len(table) > len(words), "the n-grams have no rows")
        return HashedSubwords(words, shortest, longest, table)
    grams = np.array(strings(folder.json("ngrams")), f"<U{longest}")
    rows = folder.array("ngram_rows", "<i4", len(grams))
    inside = len(table) >= len(words) and ((rows >= len(words)) & (rows < len(table))).all()
    expect(inside and (grams[1:] >= grams[:-1]).all(), "the n-grams are out of order")
    return Subwords(words, shortest, longest, grams, rows, table)


def put_run(folder: Folder, run: Run) -> None:
    about = {
        "method": type(run.settings).__name__,
        "settings": asdict(run.settings),
        "counting": run.counting and asdict(run.counting),
        "losses": run.losses,
        "seconds": run.seconds,
        "model_bytes": run.model_bytes,
        "factors": run.factors is not None,
        "replay_epochs": run.replay and run.replay.epochs,
    }
    folder.put_json("run", about | _plain_values(run))
    put_vectors(folder, run.vectors)
    for name, array in vars(run.factors).items() if run.factors else ():
        folder.put_array(name, array, "<f4")
    if run.replay:
        folder.put_array("replay", run.replay.frames, "<f4")


def get_run(folder: Folder, about: Any = None) -> Run:
    """Load a run. If `about` is given, it replaces the content of the folder's run.json."""
    about, vectors = about or folder.json("run"), get_vectors(folder)
    size, dim = vectors.matrix.shape
    settings = _settings(of_class_name(about["method"]), about["settings"])
    expect(settings.dim == dim, "the vectors do not have the run's dimension")
    factors = replay = None
    if about["factors"]:
        factors = Factors(
            *(_coordinates(folder, name, size, dim) for name in ("centre", "context")),
            *(folder.array(name, "<f4", size) for name in ("centre_bias", "context_bias")),
        )
    if about["replay_epochs"]:
        epochs = tuple(map(whole, about["replay_epochs"]))
        replay = Replay(epochs, _coordinates(folder, "replay", len(epochs), None, dim))
        expect(replay.frames.shape[1] <= size, "the replay has more words than the run")
    return Run(
        settings=settings,
        vectors=vectors,
        losses=[number(loss) for loss in about["losses"]],
        seconds=number(about["seconds"]),
        model_bytes=whole(about["model_bytes"]),
        counting=_settings(Counting, about["counting"]) if about["counting"] else None,
        factors=factors,
        replay=replay,
        **_saved_plain_values(Run, about),
    )


def _plain_values(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in _plain_fields(type(value))}


def _saved_plain_values(kind: type, about: dict[str, Any]) -> dict[str, Any]:
    hints = _plain_fields(kind)
    return {name: _as(hints[name], about[name]) for name in hints if name in about}


def _plain_fields(kind: type) -> dict[str, Any]:
    # Only these are resolved: the type of another field may be known to type checkers alone.
    optional = {field.name: field.type for field in fields(kind) if field.default is not MISSING}
    hints = get_type_hints(SimpleNamespace(__annotations__=optional), vars(getmodule(kind)))
    return {name: hint for name, hint in hints.items() if _is_plain(hint)}


def _is_plain(hint: Any) -> bool:
    """Whether the type is str, int, float, bool or a tuple of these, optionally with None."""
    if get_origin(hint) in (tuple, Sequence, UnionType):
        return all(_is_plain(part) for part in get_args(hint) if part not in (..., type(None)))
    return hint in (str, int, float, bool)


def _as(hint: Any, value: Any) -> Any:
    """Convert a JSON value to a plain type, and raise an error if it does not fit."""
    parts = get_args(hint)
    if get_origin(hint) is UnionType:
        return None if value is None else _as(parts[0], value)
    if parts:
        expect(isinstance(value, list), "a list is something else")
        parts = parts[:1] * len(value) if get_origin(hint) is Sequence or ... in parts else parts
        return tuple(_as(part, item) for part, item in zip(parts, value, strict=True))
    return {str: string, int: whole, float: number, bool: bool}[hint](value)


def _settings(kind: type, saved: dict[str, Any]) -> Any:
    """A field that the file lacks takes its default, so that settings can gain fields."""
    types = get_type_hints(kind)
    for name, value in saved.items():
        expect(name in types, f"the setting “{name}” is unknown")
        fits = isinstance(value, types[name]) or (
            type(value) is int and isinstance(0.0, types[name])
        )
        expect(fits, f"the setting “{name}” has the wrong type")
    try:
        return kind(**saved)
    except InputError as error:
        raise ValueError(str(error)) from error


def _words(folder: Folder) -> Vocabulary:
    words = Vocabulary(strings(folder.json("words")))
    expect(words and all(words), "a word is empty")
    expect(len(words.rows) == len(words), "a word is listed twice")
    return words


def _coordinates(folder: Folder, name: str, *shape: int | None) -> np.ndarray:
    array = folder.array(name, "<f4", *shape)
    valid = array.size and max(array.max(), -array.min()) <= LARGEST_COORDINATE
    expect(valid, f"{name} is empty or out of range")
    return array


def strings(values: Any) -> list[str]:
    expect(isinstance(values, list), "a list is something else")
    "".join(values).encode()  # fails on anything but text, and on half a surrogate pair
    return values


def string(value: Any) -> str:
    return strings([value])[0]


def number(value: Any) -> float:
    expect(math.isfinite(value), "a number is not finite")
    return float(value)


def whole(value: Any) -> int:
    expect(type(value) is int and 0 <= value < 2**63, "a count is not a whole number")
    return value
