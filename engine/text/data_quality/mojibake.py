"""Detection and repair of text that was decoded in the wrong encoding: cafÃ©, caf�."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.text.document import Document

# ftfy is asked only about what could be garbled: two characters of an 8-bit code page in a row.
_SUSPECT = re.compile("[\x80-\x9f\ufffd]|[\xa0-\u25ff]{2}")
_LOST = re.compile("[^\\W\\d\u2e80-\uffff]{0,40}\ufffd(?:[^\\W\\d\u2e80-\uffff]|\ufffd)*")


def garbled_chunks(text: bytes) -> dict[bytes, str]:
    """Map each garbled chunk between spaces to its repair. Words with lost letters are removed."""
    if text.isascii():
        return {}
    chunks = (chunk.decode() for chunk in _distinct_chunks(text) if not chunk.isascii())
    repairs = {chunk: _repaired(chunk) for chunk in chunks if _SUSPECT.search(chunk)}
    return {chunk.encode(): right for chunk, right in repairs.items() if right != chunk}


def fix_mojibake(documents: Sequence[Document]) -> list[Document]:
    texts = [document.text.encode(errors="replace") for document in documents]
    chunks = {old: new.encode() for old, new in garbled_chunks(b" ".join(texts)).items()}

    def repair(text: bytes) -> str:
        return re.sub(rb"\S+", lambda found: chunks.get(found[0], found[0]), text).decode()

    return [
        document
        if text.isascii()
        else replace(
            document,
            text=repair(text),
            headings=tuple(repair(line.encode(errors="replace")) for line in document.headings),
        )
        for document, text in zip(documents, texts, strict=True)
    ]


def _distinct_chunks(text: bytes) -> set[bytes]:
    chunks: set[bytes] = set()
    start = 0
    while start < len(text):  # in blocks: a list of all chunks takes ten times the text's memory
        end = text.find(b" ", start + (1 << 20)) + 1 or len(text)
        chunks.update(text[start:end].split())
        start = end
    return chunks


def _repaired(chunk: str) -> str:
    from ftfy import fix_encoding

    word = chunk.lstrip("»«")  # ftfy takes the German »Ü for Mac Roman
    return chunk.removesuffix(word) + _LOST.sub("", fix_encoding(word))
