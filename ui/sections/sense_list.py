"""A word's senses and their evidence, words that look ambiguous, and what vectors alone show."""

from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.ambiguity import CANDIDATES, ambiguous_words, neighbour_worlds
from engine.analysis.concordance import word_concordance
from engine.analysis.sense_evidence import LEAST_CHANCE_OVERLAP
from engine.analysis.senses import Senses
from engine.analysis.splitting import Split
from engine.text.corpus import Corpus
from ui import literal, tables, url, work
from ui.sections import lines, picking, sense_choice
from ui.sections.sense_choice import Choice
from ui.view import View

_WORLD_WORDS = 10


def show(current: View, choice: Choice) -> None:
    split, corpus = choice.split, current.corpus()
    if choice.found:
        _evidence(choice.found)
    for first in range(0, len(split.tags), 2):
        for sense, column in zip(range(first, len(split.tags)), st.columns(2), strict=False):
            with column.container(border=True):
                _sense(corpus, split, sense)
    with st.container(horizontal=True, vertical_alignment="center"):
        url.link("one_vector", "Split these senses and retrain", by=url.get("by", "found"))
        label = f"CSV of the first {lines.DOWNLOAD_LINES:,} lines with their senses"
        if len(split.labels) <= lines.DOWNLOAD_LINES:
            label = "CSV of every line with its sense"
        tables.download(partial(_labelled_lines, corpus, split), "senses", label)


def _evidence(found: Senses) -> None:
    word = literal.word(found.word)
    if not found.weak:
        st.markdown(f"**{word} has {found.k} senses here: {found.verdict.value}.**")
    st.caption(
        f"Occurrences are grouped by the words around them. Suggested number of senses: "
        f"{found.suggested_k}. The two closest groups overlap by {found.overlap:.2f} (the cosine "
        f"of their mean contexts; senses need {found.standard.most_overlap} or less). With the "
        f"context words shuffled, as in a word of one sense, it is "
        f"{found.standard.chance_overlap:.2f} (it must be {LEAST_CHANCE_OVERLAP} or more). "
        "A group can be a topic or a name rather than a dictionary's sense: read its lines."
    )


def _sense(corpus: Corpus, split: Split, sense: int) -> None:
    size = int(split.sizes[sense])
    with st.container(horizontal=True, vertical_alignment="center"):
        share = f"{size / len(split.labels):.0%}, {lines.counted(size, 'line')}"
        st.markdown(f"**{literal.md(split.names[sense])}** · {share}")
        with st.popover("Rename", type="tertiary"):
            rename = partial(sense_choice.rename, split, sense)
            showing = url.showing(f"tag {sense}", split.tags[sense], rename)
            st.text_input(f"Name of sense {sense + 1}", **showing)
    st.markdown(literal.words(split.typical_words[sense]) or "No word is typical of it.")
    lines.position_lines(corpus, split.examples[sense], f"sense-{sense + 1}")


def _labelled_lines(corpus: Corpus, split: Split) -> pd.DataFrame:
    first = slice(lines.DOWNLOAD_LINES)
    table, names = word_concordance(corpus, split.word).take(first).table(), split.names
    table.insert(0, "sense", [names[label] for label in split.labels[first]], allow_duplicates=True)
    return table


def ambiguous(current: View) -> None:
    st.subheader("Which words look most ambiguous here?")
    found = work.job_on_click(
        "Look for ambiguous words",
        "Looking for ambiguous words",
        ambiguous_words,
        current.corpus(),
        current.vectors(),
    )
    if found == []:
        st.markdown("No frequent content word parts clearly in two.")
    elif found:
        table = pd.DataFrame(
            [
                (a.word, a.occurrences, a.gap, *(", ".join(w[:4]) for w in a.typical_words))
                for a in found
            ],
            columns=["word", "count", "gap", "one group", "the other"],
        )
        picked = tables.show(table, "ambiguous-words", pick=True)
        if picking.is_new("ambiguous-words", picked) and picked is not None:
            sense_choice.open_word(found[picked].word)
            st.rerun()
        st.caption(
            f"Of up to {CANDIDATES:,} frequent content words. The gap is how much less the two "
            "groups overlap than shuffled ones do. Tick a row to open its word."
        )


def worlds(current: View) -> None:
    """For vectors that came without their text."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = sense_choice.word_box(current)
        k = int(
            url.choice("Groups", "groups", {size: size for size in "3245"}, st.selectbox, width=170)
        )
    found = work.cached(neighbour_worlds, current.vectors(), word, k)
    st.subheader(f"The neighbours of {literal.word(word)} fall into {len(found.members)} groups")
    rows = [
        (", ".join(near for near, _ in group[:_WORLD_WORDS]), len(group), cosine)
        for group, cosine in zip(found.members, found.to_word, strict=True)
    ]
    for (_, size, cosine), group in zip(rows, found.members, strict=True):
        words = literal.words(near for near, _ in group[:_WORLD_WORDS])
        st.markdown(f"- {words} ({lines.counted(size, 'word')}, cosine {cosine:.2f})")
    every = [(n, *near) for n, group in enumerate(found.members, 1) for near in group]
    tables.download(lambda: pd.DataFrame(every, columns=["group", "word", "cosine"]), "worlds")
    st.caption(
        f"The two groups that are least alike have a cosine of {found.between.min():.2f} with each "
        f"other, and every group has at least {found.to_word.min():.2f} with "
        f"{literal.word(word)}. Cosine is 1 for vectors that point the same way and 0 for "
        "unrelated ones. Any word's neighbours can be grouped: only groups that are far apart "
        f"suggest senses. Vectors: {literal.md(current.model_name)}."
    )
