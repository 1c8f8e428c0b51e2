"""Conversion of messages, speeches or entries to documents."""

from collections.abc import Iterable

from engine.text.document import Document
from engine.text.readers.reader_types import Content, File

Turn = tuple[str, dict[str, str]]  # its text (empty if it is left out) and its metadata


def read_turns(
    file: File, turns: Iterable[Turn], how: str, unit: str = "message", skipped: str = "empty"
) -> Content:
    """A document for each turn that has text. `skipped` says what the others are."""
    found = []
    for count, turn in enumerate(turns):
        if count % 200 == 0:
            file.step(0)
        found.append(turn)
    spoken = [(n, text.strip(), cells) for n, (text, cells) in enumerate(found, 1) if text.strip()]
    columns = dict.fromkeys(name for _, _, cells in spoken for name in cells if cells[name])
    documents = [
        Document(f"{file.name}, {unit} {number}", text, {c: cells.get(c, "") for c in columns})
        for number, text, cells in spoken
    ]
    how += f": a document for each {unit}."
    if len(spoken) < len(found):
        how += f" Left out as {skipped}: {len(found) - len(spoken):,} of {len(found):,}."
    return Content(documents, how)
