"""Optional downloads of text8 and Stanford's GloVe vectors, verified by checksum."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs

from engine.errors import InputError, require_choice
from engine.progress import SILENT, Progress

_RELEASES = "https://github.com/RaRe-Technologies/gensim-data/releases/download"
_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Download:
    title: str
    description: str
    kind: Literal["text", "vectors"]
    url: str
    bytes: int
    md5: str


DOWNLOADS = {
    "text8": Download(
        "text8",
        "17 million tokens of English Wikipedia, in lower case and on one line.",
        "text",
        f"{_RELEASES}/text8/text8.gz",
        33_182_058,
        "68799af40b6bda07dfa47a32612e5364",
    ),
    "glove-wiki-gigaword-50": Download(
        "Stanford's GloVe vectors",
        "400,000 words in 50 dimensions, trained on 6 billion tokens of Wikipedia and news.",
        "vectors",
        f"{_RELEASES}/glove-wiki-gigaword-50/glove-wiki-gigaword-50.gz",
        69_182_535,
        "c289bc5d7f2f02c6dc9f2f9b67641813",
    ),
}


def fetch(name: str, folder: Path | None = None, *, progress: Progress = SILENT) -> Path:
    """Return the path of `name`.gz in `folder` or the user's cache, downloading it if needed."""
    import pooch

    require_choice("download", name, tuple(DOWNLOADS))
    download = DOWNLOADS[name]
    folder = folder or platformdirs.user_cache_path("glovelab") / "downloads"
    downloader = pooch.HTTPDownloader(
        progressbar=_Bar(download.bytes, progress), chunk_size=1 << 16, timeout=_TIMEOUT_SECONDS
    )
    url, checksum = download.url, f"md5:{download.md5}"
    try:
        return Path(pooch.retrieve(url, checksum, f"{name}.gz", folder, downloader=downloader))
    except OSError as error:  # the errors of `requests` are among these
        raise InputError(
            f"{download.title} could not be downloaded. Check the internet connection and the "
            f"room on the disk, or fetch {download.url} elsewhere and upload it."
        ) from error
    except ValueError as error:
        raise InputError(
            f"{download.title} arrived damaged: its checksum is wrong. Nothing was kept. Try again."
        ) from error


class _Bar:
    """The part of tqdm's interface that pooch calls."""

    def __init__(self, size: int, progress: Progress) -> None:
        self.size, self.progress, self.done = size, progress, 0

    def update(self, count: int) -> None:
        self.done += count
        self.progress.step("Downloading", min(1, self.done / self.size))

    def reset(self) -> None:
        pass

    def close(self) -> None:
        pass
