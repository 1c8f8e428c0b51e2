"""The zip container of arrays and JSON in which everything is saved. See docs/storage.md.

Nothing is unpickled or executed, and every size that a file states is checked before use.
"""

import json
import math
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import numpy as np

from engine.errors import InputError, Stopped
from engine.limits import require_memory
from engine.storage.file_moves import move

FORMAT_VERSION = 3

_BLOCK_BYTES = 1 << 22
_JSON_MEMORY = 30  # bytes of Python objects for a byte of JSON, at worst


class DamagedFile(InputError):
    """A saved file that cannot be read. `reason` is the fault alone, without advice."""

    def __init__(self, title: str, reason: str) -> None:
        super().__init__(
            f"{title} is damaged, or was not saved by GloVe Lab: {reason}. Use another copy of it."
        )
        self.reason = reason


class Folder:
    """The members of a zip under one prefix."""

    def __init__(self, archive: ZipFile, prefix: str = "") -> None:
        self.archive, self.prefix = archive, prefix

    def __truediv__(self, name: str) -> "Folder":
        return Folder(self.archive, f"{self.prefix}{name}/")

    def names(self) -> list[str]:
        inside = (name for name in self.archive.namelist() if name.startswith(self.prefix))
        return [name.removeprefix(self.prefix) for name in inside if not name.endswith("/")]

    def size(self, name: str) -> int:
        return self.archive.getinfo(self.prefix + name).file_size

    def open(self, name: str) -> IO[bytes]:
        return self.archive.open(self.prefix + name)

    def create(self, name: str) -> IO[bytes]:
        return self.archive.open(self.prefix + name, "w", force_zip64=True)

    def put_bytes(self, name: str, data: bytes) -> None:
        with self.create(name) as member:
            member.write(data)

    def put_json(self, name: str, value: object) -> None:
        self.put_bytes(f"{name}.json", json.dumps(value, default=np.generic.item).encode())

    def put_array(self, name: str, array: np.ndarray, dtype: str) -> None:
        with self.create(f"{name}.npy") as member:
            np.lib.format.write_array(member, np.asarray(array, dtype), (1, 0), allow_pickle=False)

    def bytes(self, name: str, memory_per_byte: int = 1) -> bytes:
        _require_room(memory_per_byte * self.size(name))
        with self.open(name) as member:
            return member.read(self.size(name))

    def json(self, name: str) -> Any:
        return json.loads(self.bytes(f"{name}.json", _JSON_MEMORY))

    def array(self, name: str, dtype: str, *shape: int | None) -> np.ndarray:
        """An array of exactly this type and shape, with finite values. None allows any length."""
        with self.open(f"{name}.npy") as member:
            expect(np.lib.format.read_magic(member) == (1, 0), f"{name} is not a plain array")
            found, by_columns, found_type = np.lib.format.read_array_header_1_0(member)
            fits = len(found) == len(shape) and all(
                wanted in (None, length) for wanted, length in zip(shape, found, strict=True)
            )
            expect(fits and found_type == np.dtype(dtype), f"{name} has the wrong shape or type")
            size = math.prod(found) * found_type.itemsize
            expect(size == self.size(f"{name}.npy") - member.tell(), f"{name} has the wrong size")
            _require_room(size)
            raw = np.empty(size, np.uint8)
            for start in range(0, size, _BLOCK_BYTES):
                block = member.read(_BLOCK_BYTES)
                expect(len(block) == min(_BLOCK_BYTES, size - start), f"{name} is cut off")
                raw[start : start + len(block)] = np.frombuffer(block, np.uint8)
        array = raw.view(found_type).reshape(found, order="F" if by_columns else "C")
        if array.dtype.kind == "f" and array.size:
            expect(np.isfinite([array.min(), array.max()]).all(), f"{name} is not finite")
        return np.ascontiguousarray(array)


def _require_room(needed: int) -> None:
    if needed > _BLOCK_BYTES:
        require_memory(needed, "Opening this saved work", "Open it on a machine with more memory.")


def expect(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def header(kind: str) -> dict[str, Any]:
    return {"format": f"glovelab-{kind}", "version": FORMAT_VERSION}


def check_header(found: dict[str, Any], kind: str) -> None:
    expect(found["format"] == header(kind)["format"], f"it is not a {kind} of GloVe Lab")
    if found["version"] > FORMAT_VERSION:
        raise InputError(
            f"This {kind} was saved by a newer GloVe Lab, in format {found['version']}; this one "
            f"reads format {FORMAT_VERSION}. Update GloVe Lab to open it."
        )
    expect(found["version"] in range(1, FORMAT_VERSION + 1), "its format version is unknown")


@contextmanager
def reading(path: Path, title: str) -> Iterator[Folder]:
    """Open a saved zip. An unexpected error inside the block is reported as `DamagedFile`."""
    try:
        with ZipFile(path) as archive:
            yield Folder(archive)
    except (InputError, Stopped, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib, JSON and NumPy each have kinds of their own
        reason = f"{error.args[0]!s} is missing" if isinstance(error, KeyError) else str(error)
        reason = error.strerror or reason if isinstance(error, OSError) else reason
        raise DamagedFile(title, reason[:200].rstrip(".")) from error


@contextmanager
def disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Saving failed: {error.strerror or error}. What was saved before is unchanged. "
            "Make room on the disk, or check that the folder can be written, and try again."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a temporary file, and atomically replace `path` with it once it is flushed to disk."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    with disk_errors():
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            move(draft, path)
        finally:
            draft.unlink(missing_ok=True)
