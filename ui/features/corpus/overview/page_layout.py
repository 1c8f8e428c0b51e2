"""The overview's layout, and what the text is about. Only the themes wait for the vectors."""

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
from ui.frame import findings, url
from ui.frame.assets import static_assets
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.import_jobs import own_origin
from ui.runtime.server_state import visitor
from ui.widgets import tables, word_links
from ui.widgets.concordance.text_lines import pluralise

_LINE = 56  # letters, about
_CROWDED = 10  # names among the first 15 key words crowd out the topic words


def show(current: View) -> None:
    if not current.has_text:
        st.info("Key words, themes, oddities and columns need sentences, and this source has none.")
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
        with guard():
            _phrases(corpus)
    with odd.container(gap="xsmall", key="odd"):
        kinds = 0
        with guard():
            kinds = data_quality.show(current.whole(), origin)
            if current.selection:
                findings.note(
                    "Data quality is that of all the text, since a fix changes all of it."
                )
        with guard():
            column_distributions.show(current, rows=max(1, 5 - 2 * max(0, kinds - 1)))
            metadata_section.invite(current)
    with st.container(key="themes"), guard():
        theme_browser.show(current)
    with st.container(), guard():
        column_distributions.ask_about_dates(current)
    with st.expander("All key words and phrases, with their figures"), guard():
        _figures(corpus)
    if sample := current.whole().sample:
        import_form.credit(sample)
    url.next_link("matrix", "who appears near whom?")


def _sizes(corpus: Corpus) -> None:
    language = LANGUAGES.get(corpus.language, "an unknown language")
    documents = pluralise(len(corpus.document_names), "document")
    findings.say(f"**{pluralise(corpus.n_tokens, 'token')}** of {language} in {documents}")


def _key_words(corpus: Corpus) -> None:
    found = tasks.cached(key_words, corpus)
    if found.empty:
        findings.note("No key words: no word of substance stands out in this text.")
        return
    is_name = found["kind"] == "name"
    if is_name.head(15).sum() >= _CROWDED and not is_name.all():
        marked = _row("Key words", found, lines=2)
        marked |= _row("Apart from names", found[~is_name], lines=2)
    else:
        marked = _row("Key words", found, lines=3)
    if has_general_language(corpus):
        unknown = " \\* Unknown there." if marked else ""
        findings.note(f"Far commoner than in general {LANGUAGES[corpus.language]}.{unknown}")
    else:
        findings.note(
            "There is no general text of this language to compare with, so these come from the "
            "text's own statistics: frequent words that gather in a few passages."
        )


def _row(label: str, found: pd.DataFrame, lines: int) -> bool:
    """Show a row of key words, and return whether any was marked as unknown."""
    shown = found.head(_fitting(found["written"].head(40), lines * _LINE - len(label)))
    marks = ["*" if kind == "unknown" else "" for kind in shown["kind"]]
    word_links.show(list(shown["written"]), label, list(map(as_query, shown.index)), marks, label)
    return any(marks)


def _phrases(corpus: Corpus) -> None:
    found = tasks.job("Finding phrases", common_phrases, corpus)
    if found.empty:
        findings.note("No phrase occurs twice.")
        return
    shown = found.head(_fitting(found["phrase"], 2 * _LINE))
    queries = [" ".join(map(as_query, words)) for words in shown["words"]]
    word_links.show(list(shown["phrase"]), "phrases", queries, label="Phrases")


def _figures(corpus: Corpus) -> None:
    left, right = st.columns([2, 1])
    with left:
        found = tasks.cached(key_words, corpus).reset_index().drop(columns="written")
        tables.show(found, "key-words", {"count": "localized", "g2": "%.0f"}, rows=8)
    with right:
        phrases = tasks.job("Finding phrases", common_phrases, corpus)
        tables.show(phrases[["phrase", "count"]], "phrases", rows=8)


def _fitting(texts: Iterable[str], letters: int) -> int:
    """Count how many of the texts fit into `letters` characters, but at least one."""
    return max(1, sum(used <= letters for used in accumulate(len(text) + 2 for text in texts)))
