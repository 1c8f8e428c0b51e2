"""How results look in Jupyter: a line of summary over the first rows of a table."""

from collections.abc import Iterable, Mapping
from html import escape
from itertools import islice
from typing import Any

ROWS = 10
_MOST_COLUMNS = 15
_MOST_CHARACTERS = 200


def summary_html(summary: str, columns: Mapping[Any, Iterable[Any]], rows: int) -> str:
    """Return the HTML for `_repr_html_`. `rows` is the length of the whole table."""
    names = list(islice(columns, _MOST_COLUMNS))
    shown = list(islice(zip(*(columns[name] for name in names), strict=False), ROWS))
    body = "".join(_row("td", row) for row in shown)
    cut = [f"the first {len(shown)} of {rows:,} rows"] if rows > len(shown) else []
    if len(columns) > len(names):
        cut.append(f"the first {len(names)} of {len(columns):,} columns")
    note = f"<small>Showing {' and '.join(cut)}.</small>" if cut else ""
    # The classes keep Jupyter from reading the text between two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(summary)}</b></p>'
        f"<table><thead>{_row('th', names)}</thead><tbody>{body}</tbody></table>{note}</div>"
    )


def _row(tag: str, values: Iterable[Any]) -> str:
    cells = (f'<{tag} dir="auto">{escape(_text(value))}</{tag}>' for value in values)
    return f"<tr>{''.join(cells)}</tr>"


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    text = str(value)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"
