"""From files on disk to a corpus."""

from collections.abc import Iterable
from pathlib import Path

from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus, build_corpus
from engine.text.document import Document


def read_corpus(
    paths: Iterable[str | Path],
    column: str | None = None,
    tokens: str = "words",
    lowercase: bool = True,
    boundary: str = "auto",
    *,
    progress: Progress = SILENT,
) -> Corpus:
    documents = [Document(Path(p).name, Path(p).read_bytes().decode()) for p in paths]
    return build_corpus(documents, tokens, lowercase, boundary, progress)
