"""One section as it was shown, with its methods and its Python. It is plain data, to be pinned."""

import re
from dataclasses import asdict, dataclass
from datetime import date
from itertools import chain, zip_longest
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from ui.frame.findings import Chart, Heading, PageRecord, Sentence, Shown, Table
from ui.frame.report.chart_code import script_with_charts
from ui.frame.report.methods_paragraph import paragraph
from ui.frame.report.python_script import Script

MOST_ROWS, MOST_COLUMNS = 50, 30
_ICON = re.compile(r":\w+\[:material/\w+:\]|:material/\w+:")


@dataclass(frozen=True)
class Finding:
    question: str
    place: str  # the page, the section and the corpus
    made: str  # the day
    blocks: list[dict[str, Any]]  # each has "markdown", "figure" or "rows"
    methods: str
    references: list[str]
    python: str

    @property
    def headline(self) -> str:
        charts = (block for block in self.blocks if isinstance(block, dict) and "figure" in block)
        return str(next(charts, {}).get("title") or self.question)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def from_record(record: PageRecord, page: str) -> Finding:
    script = Script(record.calls, record.grounds)
    section = "" if record.section == page else record.section
    place = " · ".join(filter(None, [page, section, record.source]))
    blocks = [as_block(shown) for shown in _without_bare_headings(record)]
    today = date.today().isoformat()
    python = script_with_charts(record, script)
    return Finding(record.question, place, today, blocks, *paragraph(script), python)


def from_json(value: Any) -> Finding | None:
    """Validate and read a pin, which may be any JSON if it came from a workspace file."""
    match value:
        case {
            "question": str(question),
            "place": str(place),
            "made": str(made),
            "blocks": list(blocks),
            "methods": str(methods),
            "references": list(references),
            "python": str(python),
        }:
            return Finding(question, place, made, blocks, methods, [*map(str, references)], python)
    return None


def _without_bare_headings(record: PageRecord) -> list[Shown]:
    """Drop headings with no content, such as one above a button that was not pressed."""
    parts = list(record.shown.values())
    return [
        shown
        for shown, following in zip_longest(parts, parts[1:])
        if not (isinstance(shown, Heading) and isinstance(following, Heading | None))
    ]


def as_block(shown: Shown) -> dict[str, Any]:
    match shown:
        case Sentence(markdown):
            return {"markdown": _ICON.sub("", markdown)}
        case Heading(markdown):
            return as_block(Sentence(f"### {markdown}"))
        case Chart(title, figure):
            return {"title": title, "figure": _figure_json(figure)}
        case Table(name, rows):
            return {"title": name.replace("-", " ")} | _cells(rows)


def _figure_json(figure: go.Figure) -> str:
    # Streamlit's template holds placeholders that only its own front end turns into colours.
    copy = go.Figure(figure).update_layout(template="plotly_white")
    copy.layout.colorway = copy.layout.colorway or st.get_option("theme.chartCategoricalColors")
    return copy.to_json()


def _cells(rows: Any) -> dict[str, Any]:
    rows = rows() if callable(rows) else rows
    blocks = iter([rows] if isinstance(rows, pd.DataFrame) else rows)
    first = next(blocks, pd.DataFrame())
    shown = first.iloc[:MOST_ROWS, :MOST_COLUMNS]
    return {
        "columns": [str(name) for name in shown.columns],
        "rows": [[_cell(value) for value in row] for row in shown.itertuples(index=False)],
        "size": [sum(map(len, chain([first], blocks))), first.shape[1]],
    }


def _cell(value: Any) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if pd.api.types.is_float(value):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return str(value)
