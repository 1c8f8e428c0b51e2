"""CoNLL-U: the sentences of a treebank, without their annotation."""

import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from engine.errors import InputError
from engine.text.document import Document
from engine.text.readers.decoding import Decoded
from engine.text.readers.reader_types import Content, File


def read_treebank(file: File, source: Decoded) -> Content:
    from conllu.exceptions import ParseException

    try:
        groups = groupby(_sentences(file, source.text), lambda sentence: sentence[:2])
        documents = [
            Document(name, "\n\n".join(s[2] for s in group), {"speaker": who} if who else {})
            for (name, who), group in groups
        ]
    except ParseException as error:
        raise InputError(f"It is not valid CoNLL-U. {error}") from error
    return Content(documents, f"CoNLL-U in {source.encoding}: the sentences, without annotation.")


def _sentences(file: File, text: str) -> Iterator[tuple[str, str, str]]:
    """Yield each sentence's document name, speaker and text."""
    import conllu

    name, documents, lines = file.name, 0, io.StringIO(text, newline=None)
    for sentence in conllu.parse_incr(lines):
        file.step(lines.tell() / len(text))
        about = sentence.metadata
        if "newdoc id" in about or "newdoc" in about:
            documents += 1
            name = f"{file.name}, {about.get('newdoc id') or documents}"
        speaker = about.get("speaker") or about.get("speaker_id") or ""
        yield name, speaker, about.get("text") or _written(sentence)


def _written(tokens: Any) -> str:
    """Rebuild a sentence. A range such as 3-4 holds the surface form (du) of its rows (de, le)."""
    parts, covered = [], 0
    for token in tokens:
        number = token["id"]
        if isinstance(number, tuple) and number[1] == "-":
            covered = number[2]
        elif not isinstance(number, int) or number <= covered:
            continue
        joined = (token.get("misc") or {}).get("SpaceAfter") == "No"
        parts += [token["form"], "" if joined else " "]
    return "".join(parts).strip()
