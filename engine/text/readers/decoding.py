"""Decoding bytes in the encoding that the user chose or that chardet detects."""

import re
from typing import NamedTuple

from engine.errors import InputError

_TOLERATED_BAD_SHARE = 0.1


class Decoded(NamedTuple):
    text: str
    encoding: str
    problem: str = ""  # for a warning


def normalise_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, encoding: str | None = None, self_declared: bool = False) -> Decoded:
    """A `self_declared` format may name its own encoding, however rare, as HTML and XML do."""
    encoding = encoding or _detect(data, self_declared)
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    lost = text.count("\ufffd") - data.count("\ufffd".encode())  # the file may hold some already
    if lost <= 0:
        return Decoded(text, encoding)
    fault = f"Characters that are not valid {encoding}: {lost:,}"
    if lost > max(3, _TOLERATED_BAD_SHARE * len(text)):
        raise InputError(f"{fault}. Choose another encoding, or save the file as UTF-8.")
    line = _line_at(text, text.find("\ufffd"))
    return Decoded(text, encoding, f"{fault}, the first in “{line}”.")


def _detect(data: bytes, self_declared: bool) -> str:
    import chardet

    eras = chardet.EncodingEra
    found = chardet.detect(
        data.replace(b"\x1b[", b"  "),  # colour codes are no part of the text
        encoding_era=eras.ALL if self_declared else eras.MODERN_WEB | eras.LEGACY_ISO,
        max_bytes=len(data) + 1,
        prefer_superset=not data.isascii(),  # as in browsers, “Latin-1” has curly quotes
        compat_names=False,
    )
    if found["encoding"] is None:
        raise InputError("It looks like binary data, not text. If it is text, choose its encoding.")
    return found["encoding"]


def _line_at(text: str, place: int) -> str:
    before = re.split(r"[\r\n]", text[max(0, place - 40) : place])[-1]
    after = re.split(r"[\r\n]", text[place : place + 60])[0]
    return (before + after).strip()
