"""What a site gives away of each text that its author uploaded."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.storage.library_entries import is_upload
from ui.frame.view import View

_PIECE, _LEAST_WORDS = 20, 3  # a quotation has so many letters, or else so many words
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())


@dataclass(frozen=True)
class Disclosure:
    title: str
    passages: tuple[str, ...]
    document_names: tuple[str, ...]
    words: tuple[str, ...]  # those with exported vectors or counts
    cells: int  # pairs of words whose count is exported

    @property
    def summary(self) -> str:
        counted = {
            "quoted passage": len(self.passages),
            "document name": len(self.document_names),
            "word": len(self.words),
            "co-occurrence count": self.cells,
        }
        parts = [f"{n:,} {noun if n == 1 else f'{noun}s'}" for noun, n in counted.items()]
        return (
            f"The site holds the title “{self.title}” and, from that upload, "
            f"{', '.join(parts[:-1])} and {parts[-1]}. Figures and tables may also show the values "
            "of its columns. The site holds no original file."
        )


def disclose(
    views: Sequence[tuple[View, Mapping[str, Any]]], data: Mapping[str, Any]
) -> list[Disclosure]:
    """Search the recorded views for each upload's text. `views` name their entries in `data`."""
    shown = [text for _, entry in views for text in _texts(data[entry["view"]]["blocks"])]
    shown = list(dict.fromkeys(" ".join(text.split()) for text in shown))
    uploads = {model.source: model.whole() for model, _ in views if is_upload(model.source)}
    found = []
    for source, model in uploads.items():
        entries = [entry for used, entry in views if used.source == source]
        names = dict.fromkeys(
            e[part] for e in entries for part in ("vectors", "counts") if part in e
        )
        words = dict.fromkeys(word for name in names for word in data[name]["words"])
        cells = max((data[name].get("pairs", 0) for name in names), default=0)
        passages, documents = _quoted(model, shown) if model.has_text else ((), ())
        found.append(Disclosure(model.title, passages, documents, tuple(words), cells))
    return found


def _quoted(model: View, shown: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    corpus = model.corpus()
    is_in_text = cache(_letters(corpus.text).__contains__)
    passages = tuple(line for line in shown if any(map(is_in_text, _pieces(line))))
    everything = "\n".join(shown)
    return passages, tuple(name for name in corpus.document_names if name in everything)


def _letters(text: bytes) -> bytes:
    """A view may change the case, the spaces and the punctuation of what it quotes."""
    return text.translate(None, _NOT_LETTERS).lower()


def _pieces(line: str) -> list[bytes]:
    letters = _letters(line.encode(errors="replace")).decode()
    if len(letters) < _PIECE:
        words = [word for word in line.split() if any(map(str.isalpha, word))]
        return [letters.encode()] if len(words) >= _LEAST_WORDS else []
    starts = range(0, len(letters) - _PIECE + 1, _PIECE // 2)
    return [letters[start : start + _PIECE].encode() for start in starts]


def _texts(blocks: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for block in blocks:
        yield html.unescape(re.sub("<[^>]*>", "", block.get("html", "")))
        yield from _strings(
            [block.get(part) for part in ("title", "description", "chart", "plotly")]
        )
        if "animation" in block:
            yield " ".join(block["animation"]["tokens"])
        if table := block.get("table"):
            yield from (" ".join(row) for row in [table["columns"], *table["rows"]])


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for key in value if isinstance(value, dict) else range(len(value)):
            if key not in ("bdata", "template"):  # Plotly's arrays and theme
                yield from _strings(value[key])
