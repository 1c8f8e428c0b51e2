"""What a site gives away of each text that its author uploaded."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.storage.library_entries import is_upload
from ui.frame.view import View

_PIECE = 20  # characters of running text that count as a quotation


@dataclass(frozen=True)
class Disclosure:
    title: str
    passages: tuple[str, ...]
    document_names: tuple[str, ...]
    words: tuple[str, ...]  # those with exported vectors or counts
    cells: int  # pairs of words whose count is exported

    @property
    def summary(self) -> str:
        return (
            f"From “{self.title}”, the site holds that title; quoted passages: "
            f"{len(self.passages):,}; document names: {len(self.document_names):,}; words that "
            f"students can look up: {len(self.words):,}; counts of word pairs: {self.cells:,}. "
            "Figures and tables also name the groups that they compare. It holds no original file."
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
        cells = max((sum(map(len, data[name].get("cells", ()))) // 2 for name in names), default=0)
        passages, documents = _quoted(model, shown) if model.has_text else ((), ())
        found.append(Disclosure(model.title, passages, documents, tuple(words), cells))
    return found


def _quoted(model: View, shown: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    corpus = model.corpus()
    text = _letters(corpus.text)
    passages = tuple(line for line in shown if any(piece in text for piece in _pieces(line)))
    everything = "\n".join(shown)
    return passages, tuple(name for name in corpus.document_names if name in everything)


def _letters(text: str) -> str:
    """A view may change the case, the spaces and the punctuation of what it quotes."""
    return re.sub(r"[\W_]+", "", text).lower()


def _pieces(line: str) -> list[str]:
    letters = _letters(line)
    if len(letters) < _PIECE:
        return [letters] if letters and line.count(" ") >= 2 and not letters.isdigit() else []
    return [letters[at : at + _PIECE] for at in range(0, len(letters) - _PIECE + 1, _PIECE // 2)]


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
