"""Divisions of a corpus: by metadata columns, chapters, slices and passages."""

from engine.text.structure.column import Column
from engine.text.structure.column_catalogue import column_named, columns
from engine.text.structure.periods import in_periods
from engine.text.structure.text_divisions import chapters, documents, passages, slices

__all__ = [
    "Column",
    "chapters",
    "column_named",
    "columns",
    "documents",
    "in_periods",
    "passages",
    "slices",
]
