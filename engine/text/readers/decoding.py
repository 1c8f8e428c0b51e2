"""From bytes to text, with what the user must know to judge the result."""

import re
from typing import NamedTuple

from engine.errors import InputError

_SURE = 0.8  # below this, chardet goes by the statistics of letters alone
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_TOLERATED_BAD_SHARE = 0.1


class Decoded(NamedTuple):
    text: str
    encoding: str
    note: str = ""  # for the report
    problem: str = ""  # for a warning

    def with_plain_line_ends(self) -> str:
        return self.text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, encoding: str | None = None, self_declared: bool = False) -> Decoded:
    """A `self_declared` format may name its own encoding, however rare, as HTML and XML do."""
    if encoding:
        return _decode_as(data, encoding)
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
    decoded = _decode_as(data, found["encoding"])
    odd = _NOT_ASCII.search(decoded.text) if found["confidence"] < _SURE else None
    if odd is None or decoded.problem:
        return decoded
    doubt = (
        f"The encoding {decoded.encoding} is a guess, and the detector is unsure. If this line "
        f"looks wrong, choose another: “{_line_at(decoded.text, odd.start())}”"
    )
    if found["confidence"] <= chardet.MINIMUM_THRESHOLD:
        return decoded._replace(problem=doubt)
    return decoded._replace(note=doubt)


def _decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except UnicodeDecodeError as error:
        fault = f"Byte {error.start + 1:,} is not valid {encoding}."
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    bad = text.count("\ufffd")
    if bad > max(3, _TOLERATED_BAD_SHARE * len(text)):
        raise InputError(f"{fault} Choose another encoding, or save the file as UTF-8.")
    line = _line_at(text, text.find("\ufffd"))
    problem = f"{fault} Characters lost in this way: {bad:,}, the first in “{line}”."
    return Decoded(text, encoding, problem=problem)


def _line_at(text: str, place: int) -> str:
    before = re.split(r"[\r\n]", text[max(0, place - 40) : place])[-1]
    after = re.split(r"[\r\n]", text[place : place + 60])[0]
    return (before + after).strip()
