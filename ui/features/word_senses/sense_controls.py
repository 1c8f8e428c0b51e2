"""The shared controls that choose a word and how its occurrences are split into senses."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from engine.analysis.senses.clustering.cluster_validation import FEWEST_LINES, FEWEST_OCCURRENCES
from engine.analysis.senses.sense_induction import MAX_SENSES, Senses, find_senses
from engine.analysis.senses.sense_splits import (
    Split,
    split_by_cues,
    split_by_record,
    split_by_senses,
)
from engine.analysis.senses.sense_vectors import SenseVectors, train_senses
from engine.models.glove.method import GloVe
from engine.models.small_glove.method import SmallTextGloVe
from engine.samples import samples
from ui.features.word_senses.user_edits import SenseEdits
from ui.frame import escaping, findings, url
from ui.frame.view import View, open_source
from ui.runtime import tasks

_WAYS = {"record": "The sample's own labels", "found": "Automatic grouping", "cues": "Cue words"}
_CLEAR_SAMPLE = "bank"


@dataclass(frozen=True)
class Choice:
    split: Split  # with the visitor's moves and names
    own: SenseEdits
    found: Senses | None = None  # if the senses were found, not given

    @property
    def noun(self) -> str:
        """Groups that were found are called senses only if their verdict is clear."""
        return "group" if self.found and self.found.weak else "sense"


def open_word(word: str) -> None:
    """Select a word, and clear the options that were chosen for the previous one."""
    url.put(word=word, **dict.fromkeys(("by", "k", "cues", "one", "two")))


def word_box(current: View) -> str:
    word = url.get("word").strip() or current.suggestions().ambiguous
    st.text_input("Word", width=200, **url.showing("url_word", word, open_word))
    return word


def choose(current: View, row: Any, prefer_found: bool) -> Choice:
    """Draw the controls in `row`, and split the word as they say."""
    with row:
        typed = word_box(current)
    corpus = current.corpus()
    word = corpus.words[corpus.words.row(typed)]
    sample = current.sample
    record = (
        tasks.cached(sample.senses) if sample and word == sample.suggestions.ambiguous else None
    )
    offered = [way for way in _WAYS if way != "record" or record]
    way = url.get("by") if url.get("by") in offered else "found" if prefer_found else offered[0]
    showing = url.showing("url_by", way, lambda new: url.put(by=new))
    row.selectbox("Group the uses by", offered, format_func=_WAYS.__getitem__, width=220, **showing)
    found = None
    if way == "record" and record:
        split = tasks.cached(split_by_record, corpus, word, record)
    elif way == "cues":
        with row:
            hint = "Uses with any of these words in their line are one sense, the rest another."
            cues = url.words("Cue words", "cues", [], corpus.words, help=hint)
        split = tasks.cached(split_by_cues, corpus, word, cues)
    else:
        sizes = {"auto": "As suggested"} | {str(k): str(k) for k in range(2, MAX_SENSES + 1)}
        with row:
            size = url.choice("Number of groups", "k", sizes, st.selectbox, width=170)
        k = None if size == "auto" else int(size)
        found = tasks.job("Finding senses", find_senses, corpus, current.vectors(), word, k)
        split = tasks.cached(split_by_senses, found)
    own = SenseEdits(current.source, corpus, split, current.selection_tag)
    if found:
        split = own.applied(current.vectors(), own.moves())
    if any(names := own.names_of(split.labels)):
        tags = [name or tag for name, tag in zip(names, split.tags, strict=True)]
        split = tasks.cached(split.renamed, tags)
    return Choice(split, own, found)


def warn_if_weak(current: View, choice: Choice) -> None:
    found = choice.found
    if not (found and found.weak):
        return
    word, why = escaping.word(found.word), found.verdict.value
    if found.suggested_k > 1:
        message = f"The evidence is for {found.suggested_k} senses of {word}, not {found.k}: {why}."
    elif found.verdict.says_one_sense:
        message = f"No second sense of {word} was found: {why}."
    else:
        message = f"This text cannot tell whether {word} has {found.k} senses: {why}."
    if found.originals.min() < FEWEST_LINES or found.originals.sum() < FEWEST_OCCURRENCES:
        message += " These **groups of uses** are so small that they may be chance."
    else:
        message += " These are **groups of uses**, which are still worth reading."
    if choice.own.moves():
        message += " This result is from before you moved any lines."
    row = st.container(horizontal=True, vertical_alignment="center")
    row.info(message)
    findings.keep("verdict", findings.Sentence(message))
    if current.sample and current.sample.constructed and current.source != _CLEAR_SAMPLE:
        label = f"Open {samples()[_CLEAR_SAMPLE].title}"
        row.button(label, type="primary", on_click=open_source, args=(_CLEAR_SAMPLE,))


def model_to_train(current: View) -> View:
    """Return the text-only model. On a small text, replace the paper's GloVe by default."""
    if _paper_on_small_text(current) and url.get("paper") != "on":
        return current.using(current.usual(SmallTextGloVe))
    return current.text_alone()  # a background knows the words that are split or merged here


def model_note(current: View) -> None:
    model = escaping.md(model_to_train(current).describe())
    if not _paper_on_small_text(current):
        alone = " Background vectors are not used here, since they mix the word's senses."
        findings.note(f"Trained with {model}.{alone if current.settings.borrows else ''}")
        return
    findings.note(
        f"Trained with {model}.",
        more="The paper's GloVe ignores pairs of words that never occur together. On a text this "
        "small, it therefore fails to move such words apart.",
    )
    on = url.get("paper") == "on"
    showing = url.showing("url_paper", on, lambda new: url.put(paper="on" if new else None))
    st.toggle("Use the paper's GloVe anyway", **showing)


def split_vectors(current: View, split: Split, on_click: bool) -> SenseVectors | None:
    model, title = model_to_train(current), "Training with the word split"
    given = model.corpus(), model.vectors(), split.word, split.labels
    recipe = model.counting, model.settings
    if on_click:
        return tasks.job_on_click("Split and retrain", title, train_senses, *given, *recipe)
    return tasks.job(title, train_senses, *given, *recipe, long=True)


def _paper_on_small_text(current: View) -> bool:
    return current.is_small and current.settings.key == GloVe.key
