"""The files of the multilingual background: where they are kept, and their download."""

import hashlib
import os
import shutil
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import platformdirs

from engine.errors import InputError, Stopped
from engine.progress import SILENT, Progress


class File(NamedTuple):
    bytes: int
    sha256: str


MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"  # a commit, so the files cannot change
FILES = {
    "tokenizer.json": File(
        9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"
    ),
    "model.safetensors": File(
        470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
    ),
}
FOLDER_VARIABLE = "GLOVELAB_MULTILINGUAL"


def folder() -> Path:
    usual = platformdirs.user_cache_path("glovelab") / "multilingual"
    return Path(os.environ.get(FOLDER_VARIABLE) or usual).expanduser()


def total_bytes() -> int:
    return sum(file.bytes for file in FILES.values())


def is_downloaded() -> bool:
    """Whether both files are on this machine, whole. The network is not used."""
    return all(map(_is_whole, FILES))


def download(*, progress: Progress = SILENT) -> None:
    """Fetch the files that are missing. One that arrives damaged is not kept."""
    done = 0
    for name, file in FILES.items():
        if not _is_whole(name):
            # In a script, the client draws its own bar.
            _fetch(name, None if progress is SILENT else partial(_Bar, done, progress))
        done += file.bytes


def _is_whole(name: str) -> bool:
    try:
        return (folder() / name).stat().st_size == FILES[name].bytes
    except OSError:
        return False


def _fetch(name: str, bar: Any) -> None:
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True  # the user asked for two files, and nothing else
    constants.HF_HUB_DISABLE_XET = True  # it downloads in threads that Stop cannot reach
    arriving = folder() / "arriving"
    shutil.rmtree(arriving, ignore_errors=True)  # what an app that was killed left behind
    try:
        options = {"revision": REVISION, "token": False, "tqdm_class": bar}
        path = Path(hf_hub_download(MODEL, name, local_dir=arriving, **options))
        with path.open("rb") as file:
            is_intact = hashlib.file_digest(file, "sha256").hexdigest() == FILES[name].sha256
        if is_intact:
            path.replace(folder() / name)
            return
        path.unlink()
    except Stopped:
        raise
    except Exception as error:  # the client's own errors, and those of its HTTP library
        raise InputError(
            f"The multilingual background could not be downloaded ({type(error).__name__}). "
            "Check the internet connection and the room on the disk, and try again. Or copy "
            f"{' and '.join(FILES)} of {MODEL} to {folder()}."
        ) from error
    raise InputError("The multilingual background arrived damaged, and was not kept. Try again.")


class _Bar:
    """The part of tqdm's interface that the client calls."""

    def __init__(self, before: int, progress: Progress, initial: int = 0, **_: Any) -> None:
        self.progress, self.done = progress, before + initial

    def update(self, count: int) -> None:
        self.done += count
        stage = f"{self.done / 1e6:,.0f} of {total_bytes() / 1e6:,.0f} MB"
        self.progress.step(stage, min(1, self.done / total_bytes()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass
