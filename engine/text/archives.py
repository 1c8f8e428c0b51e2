"""Reading the bytes of files from folders, compressed files and archives, within size limits.

Everything is unpacked in memory, so no name inside an archive ever becomes a path on disk.
"""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar

from natsort import natsorted, ns

from engine import limits
from engine.errors import InputError
from engine.limits import TooLarge, require_memory
from engine.progress import Progress

Item = TypeVar("Item")
NamedFile = tuple[str, Path]  # the name gives the format, and is never used as a path
Entry = tuple[str, bytes | InputError]  # a name, and the file's bytes or why there are none

_COMPRESSIONS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
# A password gives a RuntimeError, and so does a compression method that zipfile lacks.
_ARCHIVE_ERRORS = (
    *(OSError, EOFError, ValueError, RuntimeError, OverflowError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
)
_SYSTEM_FILE = re.compile(r"\.(?!\.?$).*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.DOTALL)
_MEDIA = re.compile(r".*\.(jpe?g|png|gif|tiff?|heic|webp|mp[34]|m4a|wav|flac|mov|avi|mkv)", re.I)
_BLOCK_BYTES = 1 << 22
_SMALLER = "Use fewer or smaller files."


def is_system_file(name: str) -> bool:
    """Whether the file is hidden, or is one that macOS, Windows or Office creates automatically."""
    return any(_SYSTEM_FILE.fullmatch(part) for part in name.split("/"))


def is_media(name: str) -> bool:
    """Whether it is an image, audio or video file. These are skipped and count towards no limit."""
    return _MEDIA.fullmatch(name) is not None


def in_natural_order(items: Iterable[Item], name: Callable[[Item], str]) -> list[Item]:
    """Sort by name, with numbers compared by value: `part2` comes before `part10`."""
    return natsorted(sorted(items, key=name), name, alg=ns.PATH)


def size_of(path: Path) -> int:
    """Return the file's size, or 0 if it cannot be opened. `Unpacker` reports the reason."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def list_files(paths: Iterable[str | Path]) -> list[NamedFile]:
    """List each file with its name for reports. Folders are expanded, in natural order."""
    found = []
    given = [Path(path) for path in paths]
    for path in given:
        if not path.is_dir():
            found.append((path.name, path))
            continue
        base = path.resolve()
        root = base if len(given) == 1 else base.parent
        inside: list[NamedFile] = []
        for folder, folders, names in os.walk(base):
            folders[:] = [name for name in folders if not is_system_file(name)]
            files = (Path(folder, name) for name in names if not is_system_file(name))
            inside += [(file.relative_to(root).as_posix(), file) for file in files]
            _require_count(len(found) + len(inside))
        found += in_natural_order(inside, lambda file: file[0])
    return [(name.encode(errors="replace").decode(), path) for name, path in found]


def checked_package(data: bytes) -> io.BytesIO:
    """Check the unpacked size of a zip-based file (Word, Excel, EPUB) before it is parsed."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        members = package.infolist()
    _require_count(len(members))
    _require_size(sum(member.file_size for member in members))
    markup = sum(member.file_size for member in members if member.filename.endswith("ml"))
    require_memory(10 * markup, "Unpacking this document", _SMALLER)
    return io.BytesIO(data)


class Unpacker:
    """Unpacks files and keeps running totals, so that the limits apply to all of them together."""

    def __init__(self, files: int = 0, size: int = 0) -> None:
        self.files, self.bytes = files, size

    def entries(self, name: str, path: Path, progress: Progress) -> Iterator[Entry]:
        try:
            if is_media(name):
                raise InputError("It is a picture or a recording, not text.")
            if not path.is_file():
                raise InputError("There is no such file.")
            size = path.stat().st_size
            _require_size(self.bytes + size)
            require_memory(size, f"Reading {name}", _SMALLER)
            for entry in self._open(name, path.read_bytes(), 0, progress):
                self.files += 1
                _require_count(self.files)
                yield entry
        except TooLarge:
            raise
        except InputError as error:
            yield name, error
        except OSError as error:
            yield name, InputError(f"It cannot be opened: {error.strerror}.")

    def _open(self, name: str, data: bytes, depth: int, progress: Progress) -> Iterator[Entry]:
        suffix = PurePosixPath(name).suffix.lower()
        if suffix not in (*_COMPRESSIONS, ".zip", ".tar"):
            self.bytes += len(data)
            yield name, data
        elif depth == limits.MAX_NESTING:
            yield name, InputError(f"It is packed over {depth} levels deep. Unpack it first.")
        else:
            try:
                for inner, opener in _members(name, suffix, data):
                    yield from self._open_member(inner, opener, depth + 1, progress)
            except TooLarge:
                raise
            except _ARCHIVE_ERRORS:
                yield name, InputError("The archive is damaged or cut short. Pack it again.")

    def _open_member(
        self, name: str, opener: Callable[[], IO[bytes]], depth: int, progress: Progress
    ) -> Iterator[Entry]:
        buffer = io.BytesIO()
        try:
            with opener() as stream:
                while block := stream.read(_BLOCK_BYTES):  # a stated size may be false
                    progress.step("Unpacking", 0)
                    _require_size(self.bytes + buffer.tell() + len(block))
                    require_memory(3 * buffer.tell(), f"Unpacking {name}", _SMALLER)
                    buffer.write(block)
        except TooLarge:
            raise
        except _ARCHIVE_ERRORS:
            yield name, InputError("It cannot be unpacked: it is damaged, or needs a password.")
        else:
            yield from self._open(name, buffer.getvalue(), depth, progress)


def _members(name: str, suffix: str, data: bytes) -> Iterator[tuple[str, Callable[[], Any]]]:
    """The name of each file inside, and a function that opens it."""
    packed = io.BytesIO(data)
    if suffix == ".zip":
        with zipfile.ZipFile(packed) as archive:
            _require_count(len(archive.infolist()))
            _require_size(sum(member.file_size for member in archive.infolist()))
            for member in in_natural_order(archive.infolist(), lambda member: member.filename):
                if not member.filename.endswith("/") and not is_system_file(member.filename):
                    yield f"{name}/{member.filename}", partial(archive.open, member)
    elif suffix == ".tar":
        with tarfile.open(fileobj=packed, mode="r:", errors="replace") as tar:
            items, damage = [], None
            try:
                for item in tar:
                    if item.isfile() and not is_system_file(item.name):
                        items.append(item)
            except tarfile.TarError as error:  # the files before the damage can still be read
                damage = error
            for item in in_natural_order(items, lambda item: item.name):
                yield f"{name}/{item.name}", partial(tar.extractfile, item)
            if damage:
                raise damage
    else:
        inner = name[: -len(suffix)] + (".tar" if suffix == ".tgz" else "")
        yield inner, partial(_COMPRESSIONS[suffix], packed)


def _require_count(files: int) -> None:
    if files > limits.MAX_FILES:
        raise TooLarge(
            f"There are over {limits.MAX_FILES:,} files. Use fewer, or join them into one table."
        )


def _require_size(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise TooLarge(
            f"Unpacked, the files hold over {limits.MAX_UNPACKED_BYTES / 1e9:g} GB. {_SMALLER}"
        )
