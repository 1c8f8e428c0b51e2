"""Two limits of word vectors: antonyms that are close, and out-of-vocabulary words."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.geometry.similarity import (
    chance_cosines,
    closeness,
    percentile_rank,
    random_pair,
)
from engine.analysis.subwords import unknown_words as unknown
from engine.analysis.subwords.ngram_decomposition import has_vector, ngram_pieces
from engine.errors import InputError
from engine.models.vectors import Vectors
from engine.text.corpus import Corpus
from ui.features.blind_spots.figures import against_chance
from ui.frame import escaping, findings, sections, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables
from ui.widgets.controls.fasttext_selection import fasttext_view, vectors_on_click
from ui.widgets.rare_word_warning import warn_if_rare
from ui.widgets.similarity_explanation import why_close

_STATUS_LABELS = {unknown.HAS_ROW: "has a vector", unknown.TOO_RARE: "too rare"}


def opposites(current: View) -> None:
    if current.is_small and current.source != "opposites":
        with sections.tab_row():
            url.sample_link("blind_spots", "Try hot and cold in the Opposites sample", "opposites")
    suggested, vectors = current.suggestions(), current.vectors()
    labels = ["Opposites", "Synonyms"] if suggested.true_pairs else ["First pair", "Second pair"]
    left, middle, right = st.columns(3, vertical_alignment="bottom")
    if right.button("Another random pair", icon=":material/casino:"):
        st.session_state.pair_draws = st.session_state.get("pair_draws", 0) + 1
    with left:
        first = url.words(labels[0], "opposites", suggested.opposites, vectors.words)
    with middle:
        second = url.words(labels[1], "synonyms", suggested.synonyms, vectors.words)
    if not suggested.true_pairs:
        findings.note("If the text has two opposites and two synonyms, type them here.")
    pairs = {
        labels[0]: _two(first),
        labels[1]: _two(second),
        "Random pair": random_pair(vectors, st.session_state.get("pair_draws", 0)),
    }
    _compare(pairs, vectors, current.model_name)
    findings.heading("Which context words do the two words share?")
    names = [escaping.md(", ".join(pair)) for pair in pairs.values()]
    offered = {
        str(n): f"{label}: {name}" for n, (label, name) in enumerate(zip(pairs, names, strict=True))
    }
    chosen = url.choice("Pair", "explain", offered, label_visibility="collapsed")
    why_close(*list(pairs.values())[int(chosen)], "opposites")


def _two(words: Sequence[str]) -> tuple[str, str]:
    if len(words) != 2:
        raise InputError(f"A pair is two different words, but “{' '.join(words)}” is not.")
    return words[0], words[1]


def _compare(pairs: dict[str, tuple[str, str]], vectors: Vectors, model_name: str) -> None:
    found = {label: tasks.cached(closeness, vectors, *pair) for label, pair in pairs.items()}
    chance = tasks.cached(chance_cosines, vectors)
    (a, b), first = next(zip(pairs.values(), found.values(), strict=True))
    title = (
        f"In {model_name}, “{a}” and “{b}” are closer than "
        f"{percentile_rank(first.cosine, chance):.1%} of {len(chance):,} random pairs"
    )
    cosines = {f"{label}: {', '.join(pairs[label])}": f.cosine for label, f in found.items()}
    height = 320 if charts.on_phone() else 250
    charts.show(partial(against_chance, cosines, chance), title, "opposites", height)
    rows = [(label, ", ".join(pairs[label]), *f) for label, f in found.items()]
    columns = ["pair", "words", "cosine", "rank", "out of"]
    formats = {"rank": "localized", "out of": "localized"}
    findings.note(
        "Opposites fit the same sentences, so their cosine is usually high. The rank is the second "
        "word's place when all other words are sorted by closeness to the first: 1 is the nearest."
    )
    tables.show(partial(pd.DataFrame, rows, columns=columns), "pairs", formats)
    warn_if_rare(vectors, a, b)


def unknown_words(current: View) -> None:
    vectors, corpus = current.vectors(), current.corpus() if current.has_text else None
    sentence = url.text("Type a sentence", "sentence", current.suggestions().sentence)
    found = tasks.cached(unknown.look_up_words, sentence, vectors, corpus)
    missing = unknown.without_a_row(found)
    gaps = sum(entry.row is None for entry in found)
    findings.heading(
        f"{gaps} of {len(found)} words {'has' if gaps == 1 else 'have'} no vector in "
        f"{current.model_name}"
    )
    left, right = st.columns(2)
    with left:
        _reasons(found, vectors, corpus)
    if not missing:
        right.info("Every word has a vector. Add a name, a new word or a typo.")
        return
    with right:
        with st.container(border=True):
            _shared_row(found, missing, vectors)
        with st.container(border=True), guard():
            _by_ngrams(current, missing)


def _missing_first(found: Sequence[unknown.LookUp]) -> pd.DataFrame:
    table = pd.DataFrame(list(dict.fromkeys(found))).drop(columns="row").dropna(axis="columns")
    table = table.sort_values("status", key=lambda status: status.eq(unknown.HAS_ROW))
    return table.replace({"status": _STATUS_LABELS})


def _reasons(found: Sequence[unknown.LookUp], vectors: Vectors, corpus: Corpus | None) -> None:
    tables.show(partial(_missing_first, found), "sentence")
    if corpus is None:
        findings.note(
            "Without the text, we cannot tell whether a word was absent or just too rare."
        )
        return
    lost = tasks.cached(unknown.dropped_words, corpus, vectors)
    if not lost.words:
        findings.note("Every word of this text reaches the minimum count, so each has a vector.")
        return
    examples = f" Try {escaping.words(lost.examples)}." if lost.examples else ""
    findings.note(
        f"Words below the minimum count get no vector. Here that is {lost.share_of_words:.0%} of "
        f"the different words, and {lost.share_of_tokens:.1%} of the text.{examples}"
    )


def _shared_row(found: Sequence[unknown.LookUp], missing: list[str], vectors: Vectors) -> None:
    read = [escaping.word(unknown.UNK) if e.row is None else escaping.md(e.word) for e in found]
    near = [word for word, _ in tasks.cached(unknown.nearest_to_unknown, vectors, 4)]
    findings.say(
        f"**One shared vector, `{unknown.UNK}`, makes all unknown words the "
        f"same**\n\n“{' '.join(read)}”"
    )
    findings.say(
        f"{escaping.words(missing)} and every other unknown word would get the same vector, with "
        f"the same neighbours: {escaping.words(near)}."
    )
    findings.note("Here that vector is the average of the rarest tenth of the vocabulary.")


def _by_ngrams(current: View, missing: list[str]) -> None:
    findings.say("**fastText guesses from the spelling**")
    current.require_text()
    vectors = vectors_on_click(fasttext_view(current))
    if vectors is None:
        return
    lines, marks = [], neighbour_lists.Marks()
    for word in missing:
        if not has_vector(vectors, word):
            lines.append(f"- {escaping.word(word)}: no n-gram was seen, so there is no vector.")
            continue
        pieces = tasks.cached(ngram_pieces, vectors, word)
        near = neighbour_lists.in_words(marks.nearest(fasttext_view(current), word, 3))
        lines.append(
            f"- {escaping.word(word)}: {pieces.seen_ngrams} of {len(pieces.ngrams)} n-grams seen; "
            f"nearest are {near}."
        )
    findings.say("\n".join(lines))
    marks.explain("The guess is poor if no related word shares the n-grams.")
    longest = max(missing, key=len)
    url.link("subwords", f"See the pieces of {escaping.word(longest)}", typed=longest)
