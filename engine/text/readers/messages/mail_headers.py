"""The headers of a mail message, and the charsets that it declares."""

import codecs
import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from itertools import groupby

from engine.errors import InputError
from engine.text.readers.decoding import decode

_MAX_STRUCTURED_CHARACTERS = 5_000
_ENCODED_WORD = r"=\?[^?\s]+\?[bqBQ]\?[^?]*\?="
_ENCODED_RUN = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD})*+")
# Programs declare a charset and then use a larger one, so browsers read these as their supersets.
_SUPERSETS = {
    "ascii": None,
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "iso2022_jp": "iso2022_jp_ext",
}


class RawHeaders(Compat32):
    """Leaves headers as text. The default policy parses them in quadratic time and memory."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        # Addresses and parameters are parsed by the library, also in quadratic time.
        return value if name.lower() == "subject" else value[:_MAX_STRUCTURED_CHARACTERS]


def codec_for(charset: str | None) -> str | None:
    """Return the codec for a charset, or None if it is uninformative, like “us-ascii”."""
    try:
        name = codecs.lookup(charset or "ascii").name
        b"a".decode(name, "replace")  # Python also has codecs, such as “hex”, that are no charsets
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name)


def raw_header(message: Message, name: str) -> str:
    """Return a header on one line, with its encoded words (RFC 2047) still encoded."""
    value = " ".join(message.get(name, "").split())
    return value if value.isascii() else _text(value.encode(errors="surrogateescape"), None)


def decoded_words(header: str) -> str:
    return _ENCODED_RUN.sub(_decoded_run, header)


def _decoded_run(run: re.Match[str]) -> str:
    """The bytes are joined first, because one character may be split over two words."""
    with suppress(HeaderParseError):
        words = [part for word in re.findall(_ENCODED_WORD, run[0]) for part in decode_header(word)]
        return "".join(
            _text(b"".join(data for data, _ in group), charset)
            for charset, group in groupby(words, lambda word: word[1])
        )
    return run[0]


def _text(data: bytes, charset: str | None) -> str:
    try:
        return decode(data, codec_for(charset)).text
    except InputError:
        return data.decode(errors="replace")
