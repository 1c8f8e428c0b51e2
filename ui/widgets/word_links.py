"""Words as links to Search. Any number of them is one element, and a click reloads nothing."""

from collections.abc import Sequence
from urllib.parse import urlencode

import streamlit as st

from engine.analysis.search.query_parser import as_query
from ui.frame import escaping, findings, url
from ui.widgets import custom_component


def show(
    words: Sequence[str],
    key: str,
    queries: Sequence[str] | None = None,
    notes: Sequence[str] | None = None,
    label: str = "",
    **values: object,
) -> None:
    """A wrapping row of words, which the page's report also gets. All text is plain.

    A word leads to its own hits, or to those of its entry in `queries`: give a phrase's words
    there. `notes` follow the words, and `label` precedes them. `values` are further
    parameters of Search, such as `column` and `value`.
    """
    queries = queries or [as_query(word) for word in words]
    notes = notes or [""] * len(words)
    listed = [
        escaping.word(word) + (f" ({escaping.md(note)})" if note else "")
        for word, note in zip(words, notes, strict=True)
    ]
    heading = f"**{escaping.md(label)}** " if label else ""
    findings.keep(f"links {key}", findings.Sentence(heading + ", ".join(listed)))
    _links(list(zip(words, queries, notes, strict=True)), key, label, url.search_params(**values))


@st.fragment
def _links(links: list[tuple[str, str, str]], key: str, label: str, params: dict[str, str]) -> None:
    data = {"links": links, "label": label, "address": f"search?{urlencode(params)}&q="}
    if query := custom_component.mount(__file__, f"links {key}", data, query=lambda: None).query:
        url.go("search", params | {"q": str(query)})
