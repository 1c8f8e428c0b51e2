"""Contextual vectors: a small Transformer gives each occurrence a vector of its own.

It needs ONNX Runtime, from the optional requirements-contextual.txt.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.geometry.k_means import unit_rows
from engine.analysis.geometry.principal_components import Projection, pca
from engine.analysis.search.concordance import Concordance
from engine.analysis_registry import analysis, quoted
from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # a commit, so the files cannot change
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_EACH_SENSE, _MARGIN_WORDS = 40, 15
_MARGIN_CHARACTERS = 200  # a character is at most one piece, and the model takes 512


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path


class Mention(NamedTuple):
    """A sentence, cut around the word."""

    before: str
    word: str
    after: str


def is_installed() -> bool:
    return find_spec("onnxruntime") is not None


def downloaded() -> ModelFiles | None:
    """The model, if it is on this machine. The network is not used."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(MODEL, name, revision=REVISION) for name in _FILES]
    paths = [Path(path) for path in found if isinstance(path, str)]
    return ModelFiles(*paths) if len(paths) == len(_FILES) else None


def download(*, progress: Progress = SILENT) -> ModelFiles:
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True  # the user asked for two files, and nothing else
    paths = []
    for number, name in enumerate(_FILES):
        progress.step(f"Downloading {name}", number / len(_FILES))
        try:
            paths.append(Path(hf_hub_download(MODEL, name, revision=REVISION, token=False)))
        except Exception as error:  # the client's own errors, and those of its HTTP library
            raise InputError(
                f"{MODEL} could not be downloaded ({type(error).__name__}). Try again when the "
                f"machine is online, or copy its {' and '.join(_FILES)} to a folder."
            ) from error
    return ModelFiles(*paths)


def in_folder(folder: str) -> ModelFiles:
    try:
        root = Path(folder).expanduser()
        networks = sorted([*root.glob("*.onnx"), *root.glob("onnx/*.onnx")])
        if networks and (root / _FILES[0]).is_file():
            return ModelFiles(root / _FILES[0], networks[0])
    except (OSError, RuntimeError, ValueError):  # not a path that this system allows
        pass
    raise InputError(f"“{folder}” is not a folder with a tokenizer.json and an .onnx file.")


@dataclass(frozen=True, eq=False)
class ContextualVectors:
    """Some occurrences of a word, each with a vector of its own."""

    word: str
    files: ModelFiles
    lines: list[str]
    labels: np.ndarray  # (lines,)
    plane: Projection
    within: float  # the mean cosine of two occurrences of one sense
    across: float  # and of two senses

    @analysis(lambda call: f"The sentences {quoted(call.sentences)} were placed on the same axes.")
    def place(
        self, corpus: Corpus, sentences: Sequence[str], *, progress: Progress = SILENT
    ) -> tuple[np.ndarray, float]:
        """The word's point in each sentence, and its cosine between the first and the last."""
        mentions = [mention_in(corpus, sentence, self.word) for sentence in sentences]
        vectors = token_vectors(self.files, mentions, progress=progress)
        return self.plane.place(vectors), float(vectors[0] @ vectors[-1])


@analysis(
    lambda call: (
        f"{len(call.result.lines):,} occurrences of “{call.word}”, taken evenly from each sense "
        f"with up to {_MARGIN_WORDS} words on each side, were read by the Transformer "
        f"{'in a local folder' if call.folder else MODEL + ' (quantised)'}, and drawn on their "
        "first two principal components. An occurrence's vector is the mean of the last layer "
        "over the word's pieces."
    )
)
def vectors_in_context(
    corpus: Corpus, word: str, labels: np.ndarray, folder: str = "", *, progress: Progress = SILENT
) -> ContextualVectors:
    """A Transformer's vectors for a few occurrences of each sense, taken evenly through the text.

    The model is the one in `folder`; without one it is `MODEL`, which is downloaded if need be.

    >>> bank = engine.sample("bank")
    >>> corpus = bank.corpus()
    >>> split = measures.split_by_record(corpus, "bank", bank.senses())
    >>> cloud = measures.vectors_in_context(corpus, "bank", split.labels)
    >>> cloud.within > cloud.across
    True
    """
    files = in_folder(folder) if folder else downloaded() or download()
    members = [np.flatnonzero(labels == sense) for sense in range(labels.max() + 1)]
    chosen = np.concatenate([own[:: -(-len(own) // _EACH_SENSE)] for own in members])
    mentions = mentions_at(corpus, corpus.positions(word)[chosen])
    vectors, labels = token_vectors(files, mentions, progress=progress), labels[chosen]
    lines, cosines = list(map("".join, mentions)), mean_cosines(vectors, labels)
    return ContextualVectors(word, files, lines, labels, pca(vectors), *cosines)


def mentions_at(
    corpus: Corpus, positions: np.ndarray, margin: int = _MARGIN_WORDS
) -> list[Mention]:
    lines = Concordance(corpus, positions).lines(margin)
    return [
        Mention(line.left[0].removeprefix("… "), line.word, line.right[0].removesuffix(" …"))
        for line in lines
    ]


def mention_in(corpus: Corpus, sentence: str, word: str) -> Mention:
    """The first occurrence of a word of the corpus in a typed sentence."""
    text = sentence.encode()
    for found, start, length in corpus.rule.split(sentence):
        if found == word:
            cuts = text[:start], text[start : start + length], text[start + length :]
            return Mention(*(cut.decode() for cut in cuts))
    raise InputError(f"“{sentence}” does not have the word “{word}”. Type a sentence that does.")


def token_vectors(
    files: ModelFiles, mentions: Sequence[Mention], *, progress: Progress = SILENT
) -> np.ndarray:
    """For each mention, the last layer's mean over the word's pieces, at length 1."""
    progress.step("Loading the model", 0)
    tokenizer, network = _load(files)
    vectors = []
    for number, (before, word, after) in enumerate(mentions):
        progress.step("Reading each sentence", number / len(mentions))
        before = before[-_MARGIN_CHARACTERS:]
        texts = before.rstrip(), before + word, before + word + after[:_MARGIN_CHARACTERS]
        encoded = [tokenizer.encode(text, padding=None, truncation=None).ids for text in texts]
        start, stop = (len(ids) - 1 for ids in encoded[:2])  # each ends in a separator
        if start >= stop:
            raise InputError(f"The model has no piece for “{word}” alone. Try another word.")
        ids = np.array(encoded[2:], np.int64)
        given = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
        try:
            layer = network.run(None, {i.name: given[i.name] for i in network.get_inputs()})[0]
            vectors.append(layer[0, start:stop, :].mean(axis=0))
        except Exception as error:  # ONNX Runtime's errors have no common class
            raise InputError(f"{files.network.name} is not a text encoder like {MODEL}.") from error
    return unit_rows(np.array(vectors))


@lru_cache(maxsize=2)
def _load(files: ModelFiles) -> tuple[Any, Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, as the library starts
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()  # its older builds for Windows ignore the variable
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        tokenizer = Tokenizer.from_file(str(files.tokenizer)).compile()
        network = onnxruntime.InferenceSession(files.network, options, ["CPUExecutionProvider"])
    except Exception as error:  # both libraries raise plain exceptions
        raise InputError(
            f"{files.tokenizer.name} or {files.network.name} cannot be read. Copy them again."
        ) from error
    return tokenizer, network


def mean_cosines(vectors: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """The mean cosine of two occurrences of the same sense, and of different senses."""
    first, second = np.triu_indices(len(labels), 1)
    cosines, same = (vectors @ vectors.T)[first, second], labels[first] == labels[second]
    return float(cosines[same].mean()) if same.any() else 1.0, float(cosines[~same].mean())
