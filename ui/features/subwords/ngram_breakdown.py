"""Shows one word's n-grams, and the n-grams that two words share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from engine.analysis.geometry.nearest_neighbours import nearest_to_vector
from engine.analysis.geometry.similarity import closeness
from engine.analysis.geometry.suggested_words import Suggestions
from engine.analysis.subwords.ngram_decomposition import (
    Pieces,
    example_pairs,
    has_vector,
    ngram_pieces,
    shared_ngrams,
)
from engine.models.skipgram.method import FastText
from engine.models.small_glove.method import SmallTextGloVe
from engine.models.subwords import HashedSubwords
from engine.models.vectors import Vectors, cosine
from ui.features.subwords import figures, intro
from ui.frame import escaping, findings, url
from ui.frame.assets import static_assets
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, neighbour_lists, tables
from ui.widgets.controls.fasttext_selection import fasttext_view, twin_view, vectors_on_click

_MOST_BARS = 32
_UNMOVED = 0.995


def one_word(current: View) -> None:
    intro.name_the_model(current)
    row = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    word = url.get("typed").strip() or current.suggestions().unseen
    showing = url.showing("url_typed", word, lambda new: url.put(typed=new, off=None))
    row.text_input("Any word, even a made-up one", width=240, **showing)
    model = fasttext_view(current)
    vectors = model.vectors()
    found = tasks.cached(ngram_pieces, vectors, word)
    off = [piece for piece in found.seen if piece in url.get("off").split()]
    with row:
        _switches_of_parts(found, off)
        findings.say(_summary(found, vectors), st.container())
    if not found.seen:
        findings.say(escaping.words(piece.text for piece in found.ngrams))
        found.vector()  # says that there is none
    _switches_of_pieces(found, off)
    with guard():
        _direction(found, model, off, current.suggestions())
    findings.heading("Which other words have each n-gram?")
    _sources(found, vectors)


def _summary(found: Pieces, vectors: Vectors) -> str:
    word, seen = escaping.word(found.word), f"**{found.seen_ngrams} of its {len(found.ngrams)}**"
    if found.word in vectors:
        return (
            f"{word} has its own vector, and its **{len(found.ngrams)}** n-grams are added to it."
        )
    if not found.ngrams:
        return f"{word} is not in the vocabulary, and is too short to have an n-gram."
    if not found.seen:
        return f"{word} is not in the vocabulary, and none of its n-grams was seen in training."
    if isinstance(vectors.subwords, HashedSubwords):
        shared = sum(piece.other_words > 0 for piece in found.ngrams)
        return (
            f"{word} is not in the vocabulary, so the vectors of its n-grams are added up. "
            f"**{shared} of its {len(found.ngrams)}** n-grams occur in words of the vocabulary."
        )
    return f"{word} is not in the vocabulary, but {seen} n-grams were seen in other words."


def _switch_off(pieces: Sequence[str]) -> None:
    url.put(off=" ".join(pieces))


def _switches_of_parts(found: Pieces, off: Sequence[str]) -> None:
    """Offer to switch off all the n-grams of a known word inside this one."""
    parts = {part: found.of_part(part) for part in found.parts}
    groups: dict[str, list[str]] = {"": []}
    groups |= {part: grams for part, grams in parts.items() if 0 < len(grams) < len(found.seen)}
    if len(groups) == 1:
        return
    chosen = next((part for part, grams in groups.items() if grams == list(off)), None)
    st.segmented_control(
        "Switch off the pieces of",
        list(groups),
        format_func=lambda part: escaping.word(part) if part else "Nothing",
        **url.showing("off part", chosen, lambda part: _switch_off(groups.get(part, []))),
    )


def _switches_of_pieces(found: Pieces, off: Sequence[str]) -> None:
    def switch(on: Sequence[str]) -> None:
        _switch_off([piece for piece in found.seen if piece not in on])

    static_assets.style(Path(__file__).with_suffix(".css"))
    st.pills(
        "Click a piece to switch it off or on",
        list(found.seen),
        selection_mode="multi",
        format_func=escaping.word,
        **url.showing("pieces on", [piece for piece in found.seen if piece not in off], switch),
    )


def _direction(found: Pieces, model: View, off: Sequence[str], suggested: Suggestions) -> None:
    vectors = model.vectors()
    shares, vector = tasks.cached(found.shares, off), tasks.cached(found.vector, off)
    near = tasks.cached(nearest_to_vector, vectors, vector, 5, without=[found.word])
    kept = cosine(vector, found.vector())
    title = f"The pieces of “{found.word}” add up to a vector"
    if off:
        title = f"With {len(off)} off, the sum has cosine {kept:.2f} with the whole word, and is"
    title += f" nearest to “{near[0][0]}”" if near else " alone in its vocabulary"
    left, right = st.columns([5, 3])
    with left:
        # So that a piece keeps its place when it is switched off.
        all_on = tasks.cached(found.shares)
        biggest = sorted(found.pieces, key=lambda piece: -abs(all_on.get(piece.text, 0)))
        shown = [piece for piece in found.pieces if piece in biggest[:_MOST_BARS]]
        horizontal = charts.on_phone()  # there is no room for so many names side by side
        height = 70 + 20 * len(shown) if horizontal else 210
        charts.show(partial(figures.shares, shown, shares, horizontal), title, "pieces", height)
        if off and kept > _UNMOVED:
            blend = escaping.word(suggested.synonyms[0] + suggested.pair[1])
            findings.note(f"The other pieces point the same way. Try a blend, such as {blend}.")
        if len(shown) < len(found.pieces):
            findings.note(
                f"The chart shows the {len(shown)} largest of {len(found.pieces)} pieces."
            )
    with right:
        findings.say("**Nearest to their sum**")
        if off:
            tables.show(pd.DataFrame(near, columns=["word", "cosine"]), "subword-neighbours")
            findings.note("Stability is not tested when pieces are switched off.")
            return
        marks = neighbour_lists.Marks()
        trust = marks.of_vectors(vectors, found.word, dict(near), FastText.key)
        if found.word in vectors:
            marks.table(trust, "subword-neighbours", model, found.word)
        else:
            neighbour_lists.table(trust, "subword-neighbours")
        marks.explain()


def _sources(found: Pieces, vectors: Vectors) -> None:
    shares = tasks.cached(found.shares)
    rows = [
        (
            piece.text,
            "never" if piece.vector is None else "yes",
            100 * shares.get(piece.text, 0),
            piece.other_words,
            ", ".join(piece.examples),
        )
        for piece in found.ngrams
    ]
    table = pd.DataFrame(rows, columns=["n-gram", "seen", "share", "other words", "such as"])
    sharing = "N-grams seen in exactly the same words learn one vector, so their shares are equal."
    if isinstance(vectors.subwords, HashedSubwords):
        table = table.drop(columns="seen")
        sharing = (
            f"This model stores all n-grams in {vectors.subwords.buckets:,} vectors (hashing). "
            "Unrelated ones can share a vector, and one that was never seen in training adds "
            "noise."
        )
    tables.show(table, "n-grams", {"share": "%.1f%%"})
    findings.note(
        "The share is how much a piece contributes to the word's vector. The shares add up to "
        "100%.",
        more=sharing,
    )


def two_words(current: View) -> None:
    intro.name_the_model(current)
    fasttext = fasttext_view(current)
    vectors = fasttext.vectors()
    examples = tasks.cached(example_pairs, vectors, current.suggestions())
    opening = next(iter(examples.values()))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        a = url.text("First word", "form_a", opening[0], width=200)
        b = url.text("Second word", "form_b", opening[1], width=200)
        for label, pair in examples.items():
            st.button(label, on_click=url.put, kwargs={"form_a": pair[0], "form_b": pair[1]})
    found = tasks.cached(shared_ngrams, vectors, a, b)
    findings.heading(f"{escaping.word(a)} and {escaping.word(b)} share {len(found.shared)} n-grams")
    headings = f"Only in {escaping.word(a)}", "**In both**", f"Only in {escaping.word(b)}"
    for heading, grams in zip(headings, found, strict=True):
        left, right = st.columns([1, 4])
        findings.say(heading, left)
        findings.say(" ".join(map(escaping.word, grams)) or "none", right)
    if not current.has_text:
        _verdict(current, a, b)
        return
    glove = current if current.settings.cell_loss else current.of_method(SmallTextGloVe)
    models = [fasttext, twin_view(current), glove]
    for column, model in zip(st.columns(3, border=True), models, strict=True):
        with column, guard():
            _verdict(model, a, b)
    findings.note(
        "Skip-gram is this fastText model without its n-grams. Like GloVe, it links two words "
        "only by the words around them. Cosines differ in scale between models, so compare the "
        "ranks."
    )


def _verdict(model: View, a: str, b: str) -> None:
    findings.say(f"**{escaping.md(model.describe())}**")
    vectors = vectors_on_click(model) if model.has_text else model.vectors()
    if vectors is None:
        return
    if missing := [word for word in dict.fromkeys((a, b)) if not has_vector(vectors, word)]:
        findings.figure("Cosine", "none", model.recipe.name)
        findings.say(f"There is no vector for {escaping.words(missing)}.")
        return
    found = tasks.cached(closeness, vectors, a, b)
    findings.figure("Cosine", f"{found.cosine:.2f}", model.recipe.name)
    findings.say(
        f"{escaping.word(b)} has rank **{found.rank:,}** of {found.among:,} among the neighbours "
        f"of {escaping.word(a)}."
    )
