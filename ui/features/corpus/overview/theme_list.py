"""The list of themes: a button that opens each, its share, and its words as links."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from engine.analysis.search.query_parser import as_query
from engine.analysis.themes.topic_model import Themes
from ui.features.corpus.overview.theme_map import colour_of
from ui.frame import url
from ui.widgets import custom_component

_WORDS = 5


def show(themes: Themes, given: Mapping[int, str], written: Mapping[str, str]) -> None:
    rows = [
        {
            "colour": colour_of(theme),
            "share": float(share),
            "name": given.get(theme, "Dialogue" if themes.dialogue[theme] else ""),
            "words": [(written[word], as_query(word)) for word in words[:_WORDS]],
        }
        for theme, (words, share) in enumerate(zip(themes.words, themes.shares, strict=True))
    ]
    params = url.search_params()
    data = {"rows": rows, "address": f"search?{urlencode(params)}&q="}
    clicked = custom_component.mount(
        __file__, "theme list", data, query=lambda: None, open=lambda: None
    )
    if clicked.query:
        url.go("search", params | {"q": str(clicked.query)})
    if clicked.open:
        url.put(about=clicked.open)
        st.rerun()
