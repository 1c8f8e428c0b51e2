"""The vectors that the makers of GloVe and fastText publish, and downloading their first words.

The files list the most frequent words first. No checksum applies to a part of a file, so a download
is checked as any upload is.
"""

import io
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from urllib.parse import urlsplit

from engine.models.vectors import Vectors
from engine.progress import SILENT, Progress
from engine.storage.fasttext_languages import FASTTEXT_LANGUAGES
from engine.storage.interchange.vector_files import errors_named, read_stream

_STANFORD = "https://nlp.stanford.edu/data/wordvecs"
_FASTTEXT = "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl"
_FASTTEXT_ROWS = 2_000_000  # of buckets, and at most of words
_BUFFER_BYTES = 1 << 16


@dataclass(frozen=True)
class Published:
    title: str
    description: str
    maker: str
    licence: str
    url: str
    dim: int
    bytes_per_number: float  # compressed: the file's size over the numbers in it
    member: str = ""  # of a zip that holds several files
    buckets: int = 0  # rows for n-grams, which follow the rows of all the words

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def credit(self) -> str:
        return f"Published by {self.maker}. Licence: {self.licence}."

    def download_bytes(self, limit: int) -> int:
        """An estimate of what is fetched for the first `limit` words, if the file is large."""
        rows = _FASTTEXT_ROWS + self.buckets if self.buckets else limit
        return int(rows * self.dim * self.bytes_per_number)

    def stored_bytes(self, limit: int) -> int:
        return 4 * self.dim * (2 * limit + self.buckets if self.buckets else limit)


def _glove(
    title: str, description: str, file: str, dims: tuple[int, ...], size: float, member: str = ""
) -> dict[int, Published]:
    """A set by dimension. The names `file` and `member` have {} for the dimension."""
    return {
        dim: Published(
            f"GloVe {title}, {dim}d",
            description,
            "the Stanford NLP Group",
            "Public Domain Dedication and License",
            f"{_STANFORD}/{file.format(dim)}",
            dim,
            size,
            member.format(dim),
        )
        for dim in dims
    }


GLOVE_SETS = {
    "Wikipedia and news, 2014": _glove(
        "6B",
        "English in lower case, from 6 billion tokens of Wikipedia and Gigaword.",
        "glove.6B.zip", (50, 100, 200, 300), 3.3, "glove.6B.{}d.txt",
    ),
    "Wikipedia and news, 2024": _glove(
        "Wikipedia 2024",
        "English in lower case, from 11.9 billion tokens of Wikipedia and Gigaword.",
        "glove.2024.wikigiga.{}d.zip", (50, 100, 200, 300), 4.6,
    ),
    "Dolma, 2024": _glove(
        "Dolma 2024",
        "English in lower case, from 220 billion tokens of the Dolma corpus.",
        "glove.2024.dolma.{}d.zip", (300,), 4.6,
    ),
    "Common Crawl, lower case": _glove(
        "42B",
        "English in lower case, from 42 billion tokens of web pages.",
        "glove.42B.{}d.zip", (300,), 3.3,
    ),
    "Common Crawl, with capitals": _glove(
        "840B",
        "English with its capitals, from 840 billion tokens of web pages.",
        "glove.840B.{}d.zip", (300,), 3.3,
    ),
    "Twitter": _glove(
        "Twitter",
        "Words in lower case, from 27 billion tokens of tweets.",
        "glove.twitter.27B.zip", (25, 50, 100, 200), 3.4, "glove.twitter.27B.{}d.txt",
    ),
}  # fmt: skip


def fasttext_vectors(code: str, with_ngrams: bool = False) -> Published:
    language = FASTTEXT_LANGUAGES[code]
    return Published(
        f"fastText {language}{', with n-grams' if with_ngrams else ''}",
        f"{language} with its capitals, from Common Crawl and Wikipedia.",
        "Facebook AI Research",
        "CC BY-SA 3.0",
        f"{_FASTTEXT}/cc.{code}.300.{'bin' if with_ngrams else 'vec'}.gz",
        300,
        3.75 if with_ngrams else 2.2,  # gzip barely shrinks float32
        buckets=_FASTTEXT_ROWS if with_ngrams else 0,
    )


@lru_cache
def find_published(title: str) -> Published | None:
    every = [published for by_dim in GLOVE_SETS.values() for published in by_dim.values()]
    every += [fasttext_vectors(*choice) for choice in product(FASTTEXT_LANGUAGES, (False, True))]
    return next((published for published in every if published.title == title), None)


def download_vectors(published: Published, limit: int, *, progress: Progress = SILENT) -> Vectors:
    """Stream the first `limit` words. The file itself is never written to disk."""
    from engine.storage.remote_file import RemoteFile  # slow to import, and seldom needed

    remote, expected = RemoteFile(published.url), published.download_bytes(limit)

    def tick() -> None:
        stage = f"Downloading, {remote.received / 1e6:,.0f} MB so far"
        progress.step(stage, min(1, remote.received / expected))

    with errors_named(published.title), io.BufferedReader(remote, _BUFFER_BYTES) as file:
        tick()
        return read_stream(file, limit, published.member, tick)
