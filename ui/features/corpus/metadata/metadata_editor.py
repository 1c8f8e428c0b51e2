"""What the forms of the Metadata section share: the whole corpus, and a way to change it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from engine.progress import Progress
from engine.text.corpus import Corpus
from engine.text.metadata.added_columns import with_metadata
from engine.text.metadata.document_labels import document_labels
from engine.text.reading_options import Reading
from ui.features.corpus import import_form
from ui.frame import escaping, view
from ui.frame.view import View
from ui.runtime import metadata_jobs, tasks

_PREVIEW_ROWS = 5
_MOST_COLUMNS = 30


@dataclass(frozen=True)
class Editor:
    view: View
    corpus: Corpus  # all its documents, whatever is selected
    reading: Reading

    def key(self, name: str) -> str:
        """A widget's key. It changes with the options, so that a saved form starts afresh."""
        return f"metadata {name} {self.view.source} {hash(self.reading)}"

    def outcome(self, **changes: Any) -> tuple[Corpus, list[str]]:
        """The corpus as it would be after the changes, and what would find no partner."""
        return tasks.job("Finding the columns", _outcome, self.corpus, self._changed(changes))

    def save(self, **changes: Any) -> None:
        """Call it in a callback, or follow it by a rerun."""
        reading = self._changed(changes)
        make = partial(metadata_jobs.change_metadata, self.view.source, self.corpus, reading)
        params = view.with_asked_settings(self.view.whole()).params()
        import_form.start("Changing the columns", make, self.corpus.n_tokens, params)

    def _changed(self, changes: dict[str, Any]) -> Reading:
        return replace(self.reading, **changes)


def _outcome(corpus: Corpus, reading: Reading, *, progress: Progress) -> tuple[Corpus, list[str]]:
    progress.step("Finding the columns", 0)
    return with_metadata(corpus, reading)


def preview(corpus: Corpus, columns: list[str], labelled: bool = False) -> None:
    """A few documents from all over the corpus, with those columns."""
    count = len(corpus.document_names)
    rows = sorted({(count - 1) * n // (_PREVIEW_ROWS - 1) for n in range(_PREVIEW_ROWS)})
    cells = {name: [corpus.metadata[name][n] for n in rows] for name in columns[:_MOST_COLUMNS]}
    names = document_labels(corpus, rows) if labelled else [corpus.document_names[n] for n in rows]
    st.dataframe(pd.DataFrame(cells, pd.Index(names, name="Document")), alt="some documents")


def warn(problems: list[str]) -> None:
    if problems:
        st.warning("\n\n".join(map(escaping.md, problems)))
