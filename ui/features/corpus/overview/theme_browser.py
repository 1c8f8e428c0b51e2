"""The themes: their list, one of them with its passages, or the passage clicked on the map."""

from collections.abc import Iterator
from functools import partial
from html import escape
from itertools import pairwise

import numpy as np
import streamlit as st

from engine.analysis.overview.general_keyness import usual_spellings
from engine.analysis.search.query_parser import as_query
from engine.analysis.themes.topic_model import Themes
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.text.data_quality.spans import text_of
from ui.features.corpus.overview import theme_list, theme_map
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.streamlit_internals import Container
from ui.widgets import word_links
from ui.widgets.concordance.text_lines import pluralise
from ui.widgets.controls import column_picker, theme_selection

_TYPICAL_SHOWN, _TYPICAL_TOKENS, _READ_TOKENS = 5, 150, 2000
_PANE, _WORDS_SHOWN = 290, 12


def show(current: View, summary: Container) -> None:
    """Show the themes, and say in the page's `summary` what the largest are about."""
    try:
        themes = theme_selection.chosen_themes(current)
    except InputError as error:
        findings.note(f"**No themes.** {escaping.md(str(error))}")
        return
    names = theme_selection.theme_names(current, themes)
    findings.keep(
        "table themes", findings.Table("themes", tasks.cached(themes.table, tuple(names)))
    )
    with summary:
        _summarise(current, themes)
    left, right = st.columns([11, 9], gap="medium")
    with left.container(gap="xsmall"), guard():
        unit, theme = _number("dot"), _number("about") - 1
        if 0 <= unit < len(themes.unit_labels) and themes.unit_labels[unit] >= 0:
            _one_passage(current, themes, names, unit)
        elif 0 <= theme < len(themes):
            _one_theme(current, themes, names, theme)
        else:
            _all_themes(current, themes, names)
    with right.container(gap="xsmall"), guard():
        theme_map.show(current, themes, names, _number("about") - 1)


def _summarise(current: View, themes: Themes) -> None:
    given, written = theme_selection.given_names(current, themes), _written(current, themes)
    sentence = f"The text falls into **{pluralise(len(themes), 'theme')}**."
    if subjects := [theme for theme, is_talk in enumerate(themes.dialogue) if not is_talk]:
        theme = subjects[0]
        words = ", ".join(written[word] for word in themes.words[theme][:3])
        largest = "Apart from dialogue, the largest" if theme else "The largest"
        name = escaping.md(given.get(theme, words))
        sentence += f" {largest} is “{name}”, with {themes.shares[theme]:.0%} of the text."
    findings.say(sentence)


def _number(name: str) -> int:
    return int(url.get(name)[:12]) if url.get(name).isdecimal() else -1


def _all_themes(current: View, themes: Themes, names: list[str]) -> None:
    proposed = len(theme_selection.proposed_themes(current))
    with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
        st.markdown("**Themes**", width="content")
        st.number_input(
            "Number of themes",
            2,
            themes.most,
            width=150,
            label_visibility="collapsed",
            **url.showing("number of themes", max(2, len(themes)), lambda k: url.put(themes=k)),
        )
        how = "Passages are grouped by the nouns that they share. Names are listed separately."
        if model := theme_selection.theme_model(current):
            how = f"Found with {escaping.md(model.model_name)}, from this text alone."
        st.caption(f"{proposed} suggested", help=how)
    theme_list.show(themes, theme_selection.given_names(current, themes), _written(current, themes))
    if unused := theme_selection.unused_names(current, themes):
        listed = "; ".join(f"{name} ({', '.join(words[:3])})" for name, words in unused.items())
        findings.note(
            f"Theme names that you gave earlier and that fit none of these: {escaping.md(listed)}."
        )


def _written(current: View, themes: Themes) -> dict[str, str]:
    lists = [*themes.words, *themes.proper_names]
    words = tuple(word for own in lists for word in own[:_WORDS_SHOWN])
    return tasks.cached(usual_spellings, current.corpus(), words)


def _one_theme(current: View, themes: Themes, names: list[str], theme: int) -> None:
    given = theme_selection.given_names(current, themes).get(theme, "")
    with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
        _back()
        st.text_input(
            "Name of the theme",
            max_chars=theme_selection.LONGEST_NAME,
            placeholder=f"Name theme {theme + 1}",
            label_visibility="collapsed",
            **url.showing(
                f"theme name {current.source} {themes.names[theme]}",
                given,
                partial(theme_selection.rename, current, themes, theme),
            ),
        )
        url.link("trends", "Show trend", theme=theme + 1, about=None)
    kind = ", mostly dialogue" if themes.dialogue[theme] else ""
    rows = {
        f"Theme {theme + 1}{kind}, {themes.shares[theme]:.0%} of the text": themes.words[theme],
        "Names": themes.proper_names[theme],
    }
    written = _written(current, themes)
    for key, (label, own) in zip(("theme words", "theme names"), rows.items(), strict=True):
        if words := own[:_WORDS_SHOWN]:
            queries = list(map(as_query, words))
            word_links.show([written[word] for word in words], key, queries, label=label)
    with st.container(height=_PANE - 50, border=False):
        st.caption("Its most typical passages")
        units = themes.typical[theme][:_TYPICAL_SHOWN]
        st.html("".join(_quote(current, themes, u, _TYPICAL_TOKENS) for u in units))


def _one_passage(current: View, themes: Themes, names: list[str], unit: int) -> None:
    theme = int(themes.unit_labels[unit])
    with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
        _back()
        st.markdown(f"Theme {theme + 1}: **{escaping.md(names[theme])}**")
    with st.container(height=_PANE, border=False):
        st.html(_quote(current, themes, unit, _READ_TOKENS))


def _back() -> None:
    close = partial(url.put, about=None, dot=None)
    st.button("Themes", icon=":material/arrow_back:", on_click=close)


def _quote(current: View, themes: Themes, unit: int, tokens: int) -> str:
    corpus, (start, end) = current.corpus(), themes.bounds[unit : unit + 2].tolist()
    text = "\n".join(_paragraphs(corpus, start, end, tokens))
    place = _place(current, corpus, start)
    findings.keep(f"passage {unit}", findings.Sentence(f"> {escaping.md(f'{text} ({place})')}"))
    return f'<p class="passage" dir="auto"><small>{escape(place)}</small>{escape(text)}</p>'


def _paragraphs(corpus: Corpus, start: int, end: int, tokens: int) -> Iterator[str]:
    """Yield the text by segment, ignoring the line wrapping of the original file."""
    last, bounds = min(end, start + tokens), corpus.segment_bounds
    inner = bounds[bounds.searchsorted(start, "right") : bounds.searchsorted(last)].tolist()
    for first, following in pairwise([start, *inner, end]):
        yield " ".join(text_of(corpus, first, following, last - first).split())


def _place(current: View, corpus: Corpus, position: int) -> str:
    """Name a position's document, and its first few chapter, date or category labels."""
    here = np.array([position])
    parts = [corpus.document_names[corpus.document_of(here)[0]]]
    for column in column_picker.own(current).values():
        if column.kind in ("sequence", "date", "category") and (code := column.at(here)[0]) >= 0:
            parts.append(column.labels[code][:40])
    return " · ".join(parts[:4])
