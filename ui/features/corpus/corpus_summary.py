"""What a source holds: its sizes, its words and how it was read."""

import numpy as np
import pandas as pd
import streamlit as st

from engine.analysis.overview.n_grams import LONGEST, MOST_ROWS, dispersion_parts, frequency_table
from engine.analysis.overview.word_frequencies import filter_words, word_table, zipf
from engine.analysis.search.query_parser import as_query
from engine.samples import samples
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary
from ui.features.corpus import import_form, import_settings, published_form, zipf_plot
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.runtime.import_jobs import origin_of, own_origin
from ui.runtime.server_state import visitor
from ui.runtime.vector_imports import vector_origin
from ui.widgets import charts, tables, word_links

_LINKED = 5


def sizes(numbers: dict[str, int], explanation: str) -> None:
    left, right = st.columns([4, 3], gap="medium", vertical_alignment="center")
    with left.container(horizontal=True, gap="medium"):
        for label, number in numbers.items():
            st.metric(label, f"{number:,}", width="content")
    right.caption(explanation)
    said = "; ".join(f"{label}: **{number:,}**" for label, number in numbers.items())
    findings.keep("sizes", findings.Sentence(said))


def searchable(table: pd.DataFrame) -> pd.DataFrame:
    return _listed(table, url.text("Find a word", "find", "", placeholder="or a part of one"))


def _listed(table: pd.DataFrame, typed: str) -> pd.DataFrame:
    found = filter_words(table, typed)
    if found.empty:
        st.info(f"No word contains {escaping.word(typed)}.")
    else:
        tables.show(found, "words", {"count": "localized", "per 1,000": "%.3g"}, rows=7)
    return found


def _words_and_n_grams(corpus: Corpus) -> pd.DataFrame:
    """Show the frequency list, and return the single words that match the search box."""
    with st.container(horizontal=True, wrap=False):
        typed = url.text("Find a word", "find", "", placeholder="or a part of one")
        lengths = {str(length): str(length) for length in range(1, LONGEST + 1)}
        length = int(url.choice("Words per phrase", "grams", lengths))
    table = tasks.job("Counting", frequency_table, corpus, length)
    if table.empty:
        st.info(f"No phrase of {length} words occurs more than once.")
        return table
    found = _listed(table, typed)
    if not found.empty:
        leading = list(found["word"].head(_LINKED))
        queries = [" ".join(map(as_query, run.split(" "))) for run in leading]
        word_links.show(leading, "frequent", queries, label="See in context")
    parts = dispersion_parts(corpus)
    runs = f" Up to {MOST_ROWS:,} repeated phrases are listed." if length > 1 else ""
    findings.note(
        f"DP shows how unevenly a word is spread over {len(parts.labels):,} {parts.name}s, from 0 "
        f"(evenly) to nearly 1.{runs}"
    )
    return found if length == 1 else found.head(0)


def frequencies(
    words: Vocabulary, counts: np.ndarray, tokens: int, corpus: Corpus | None = None
) -> None:
    left, right = st.columns(2, gap="medium")
    found = pd.DataFrame()
    with right, guard():
        if corpus:
            found = _words_and_n_grams(corpus)
        else:
            found = searchable(tasks.cached(word_table, words, counts, tokens))
    with left:
        curve = tasks.cached(zipf, counts, tokens)
        marked = None if found.empty else (int(found["rank"].iloc[0]), int(found["count"].iloc[0]))
        figure = zipf_plot.plot(curve, words, marked)
        charts.show(figure, zipf_plot.finding(curve, len(words)), "zipf", 310)
        once = f" Words that occur only once: {curve.once:,}." if curve.once else ""
        findings.note(
            f"In real text, most words are rare (Zipf's law).{once}",
            more="The tenth most frequent word occurs about a tenth as often as the first. A rare "
            "word gives a model few examples to learn from.",
        )


def words(current: View) -> None:
    origin = origin_of(current.source)
    if sample := samples().get(origin.sample if origin else current.source):
        import_form.credit(sample)
    if current.has_text:
        corpus = current.corpus()
        documents = len(corpus.document_names)
        numbers = {
            "Tokens": corpus.n_tokens,
            "Different words": len(corpus.words),
            "Documents": documents,
        }
        sizes(
            numbers,
            "“To be or not to be” has 6 tokens, but only 4 different words.",
        )
        frequencies(corpus.words, corpus.frequencies, current.tokens, corpus)
    elif sample:
        counts = current.counts()
        numbers = {"Tokens": current.tokens, "Words with counts": len(counts.words)}
        sizes(numbers, "This sample has counts for its most frequent words only.")
        frequencies(counts.words, counts.frequencies, current.tokens)
    else:
        vectors = current.vectors()
        if published := vector_origin(current.source).published:
            findings.note(escaping.md(f"{published.description} {published.credit}"))
        for notice in vectors.notices:
            st.info(escaping.md(notice))
        numbers = {"Words": len(vectors.words), "Dimension": vectors.dim}
        sizes(numbers, "The dimension is how many numbers each word's vector has.")
        st.caption(
            "These vectors can improve those of a small text: on the Train page, choose them as "
            "its background."
        )
        if vectors.subwords:
            url.link("subwords", "Take a word apart into its n-grams")
        searchable(tasks.cached(word_table, vectors.words))
        url.next_link("map", "which words are similar?")
        return
    url.next_link("matrix", "who appears near whom?")


def how_it_was_read(current: View) -> None:
    current = current.whole()  # reading options apply to all of the text
    origin = own_origin(current.source, visitor())
    current.require_text()
    if origin is None:
        st.info(
            "You have this text without its original files. Only the person who uploaded those "
            "can see how they were read, or read them another way."
        )
        return
    findings.depends_on(current.corpus())
    import_settings.notices(origin)
    import_settings.report(origin)
    st.subheader("Should it be read another way?")
    import_settings.options(current, origin)


def bring_your_own(_current: View) -> None:
    ways = {
        "files": import_form.files,
        "paste": import_form.paste,
        "vectors": import_form.vectors,
        "published": published_form.show,
        "download": import_form.downloads,
    }
    labels = {name: name.capitalize() for name in ways} | {
        "vectors": "Vector file",
        "published": "Published vectors",
        "download": "From gensim-data",
    }
    way = url.choice("Way", "way", labels, st.radio, horizontal=True, label_visibility="collapsed")
    ways[way]()
    charts.preload()  # while the user chooses a file


def follow_reading(_current: View) -> None:
    with st.container(), guard():
        import_form.show_progress()
