"""The overview's layout, and what the text is about."""

from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

import pandas as pd
import streamlit as st

from engine.analysis.overview.general_keyness import has_general_language, key_words
from engine.analysis.overview.n_grams import common_phrases
from engine.analysis.search.query_parser import as_query
from engine.text.corpus import Corpus
from engine.text.language import LANGUAGES
from ui.features.corpus import corpus_summary, import_form, import_settings
from ui.features.corpus.metadata import metadata_section
from ui.features.corpus.overview import column_distributions, data_quality, theme_browser
from ui.frame import findings, url, view
from ui.frame.assets import static_assets
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.import_jobs import own_origin
from ui.runtime.server_state import visitor
from ui.widgets import charts, tables, word_links
from ui.widgets.concordance.text_lines import pluralise

_LINE = 56  # letters, about
_LEADING = 6


def show(current: View) -> None:
    if not current.has_text:
        st.info("The overview needs the text itself, and this source has only counts or vectors.")
        corpus_summary.words(current)
        return
    corpus, origin = current.corpus(), own_origin(current.source, visitor())
    if origin:
        import_settings.notices(origin)
    static_assets.style(Path(__file__).with_suffix(".css"))
    about, odd = st.columns([11, 9], gap="medium")
    with about.container(gap="xsmall", key="about"):
        _sizes(corpus)
        with guard():
            _key_words(corpus)
        summary = st.container()
    themes, loading = st.container(key="themes"), st.empty()
    if st.session_state.get("overview visit") != view.visit():
        st.session_state["overview visit"] = view.visit()
        with loading:
            charts.preload()
    with odd.container(gap="xsmall", key="odd"):
        kinds = 0
        with guard():
            kinds = data_quality.show(current.whole(), origin)
            if current.selection:
                findings.note(
                    "The whole text was checked, not just your selection, because a fix changes "
                    "all of it."
                )
        with guard():
            column_distributions.show(current, rows=max(1, 5 - 2 * max(0, kinds - 1)))
            metadata_section.invite(current)
    with themes, guard():
        theme_browser.show(current, summary)
    loading.empty()
    with st.container(), guard():
        column_distributions.ask_about_dates(current)
    with st.expander("More key words, and common phrases"), guard():
        _more_key_words(corpus)
        _phrases(corpus)
        _figures(corpus)
    if sample := current.whole().sample:
        import_form.credit(sample)
    url.next_link("matrix", "who appears near whom?")


def _sizes(corpus: Corpus) -> None:
    language = LANGUAGES.get(corpus.language, "an unknown language")
    documents = pluralise(len(corpus.document_names), "document")
    # The glossary does not mark bold words.
    number, tokens = pluralise(corpus.n_tokens, "token").split()
    findings.say(f"**{number}** {tokens} of {language} in {documents}")


def _key_words(corpus: Corpus) -> None:
    found = tasks.cached(key_words, corpus)
    if found.empty:
        findings.note("No key words were found: no word is unusually frequent in this text.")
        return
    is_name = found["kind"] == "name"
    for label, own in {"Key words": found[~is_name], "Names": found[is_name]}.items():
        if not own.empty:
            _row(label, own.head(_LEADING), _LINE)
    if has_general_language(corpus):
        findings.note(
            "These key words are much more common here than in general "
            f"{LANGUAGES[corpus.language]}."
        )
    else:
        findings.note(
            "These key words are frequent and concentrated in a few passages. The app has no "
            "general text in this language to compare with."
        )


def _more_key_words(corpus: Corpus) -> None:
    found = tasks.cached(key_words, corpus)
    if len(found) > _LEADING:
        _row("Key words and names", found.head(40), 5 * _LINE)


def _row(label: str, found: pd.DataFrame, letters: int) -> None:
    shown = found.head(_fitting(found["written"], letters - len(label)))
    word_links.show(list(shown["written"]), label, list(map(as_query, shown.index)), label=label)


def _phrases(corpus: Corpus) -> None:
    found = tasks.job("Finding phrases", common_phrases, corpus, brief=True)
    if found.empty:
        findings.note("No phrase occurs more than once.")
        return
    shown = found.head(_fitting(found["phrase"], 4 * _LINE))
    queries = [" ".join(map(as_query, words)) for words in shown["words"]]
    word_links.show(list(shown["phrase"]), "phrases", queries, label="Phrases")


def _figures(corpus: Corpus) -> None:
    left, right = st.columns([2, 1])
    with left:
        found = tasks.cached(key_words, corpus).reset_index().drop(columns="written")
        tables.show(found, "key-words", {"count": "localized", "g2": "%.0f"}, rows=8)
    with right:
        phrases = tasks.job("Finding phrases", common_phrases, corpus, brief=True)
        tables.show(phrases[["phrase", "count"]], "phrases", rows=8)


def _fitting(texts: Iterable[str], letters: int) -> int:
    """Count how many of the texts fit into `letters` characters, but at least one."""
    return max(1, sum(used <= letters for used in accumulate(len(text) + 2 for text in texts)))
