"""What n-grams do for rare words, and what they cost."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from engine.analysis.subwords.ngram_ablation import (
    Gain,
    Move,
    look_alikes,
    made_rare_gain,
    rare_word_gain,
)
from engine.models.vectors import Vectors
from ui.features.subwords import figures, intro
from ui.frame import findings
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.concordance.text_lines import pluralise
from ui.widgets.controls.fasttext_selection import fasttext_settings, fasttext_view, twin_view

_PAIRS_DRAWN = 8


def gains_and_costs(current: View) -> None:
    current.require_text()
    intro.name_the_model(current)
    fasttext, plain = fasttext_view(current).vectors(), twin_view(current).vectors()
    gain, price = st.columns(2)
    with gain, guard():
        findings.heading("Do n-grams help rare words?")
        _families(fasttext, plain)
    with price, guard():
        findings.heading("Do they confuse look-alikes?")
        _price(fasttext, plain)
    findings.heading("A fairer test: what if common words were rare?")
    with guard():
        _fair_test(current, plain)


def _families(fasttext: Vectors, plain: Vectors) -> None:
    gain = tasks.job("Comparing rare words", rare_word_gain, fasttext, plain)
    if not gain.moves:
        st.info("No rare word of this text starts or ends with a much commoner one.")
        return
    _draw(
        gain.moves,
        plain,
        f"The common word inside a rare one has {_medians(gain)}",
        "rare-words",
    )
    findings.note(
        _tally(gain),
        more="The same model is trained twice, with n-grams and without. Rank 1 means that the "
        "second word is the first one's nearest. The pairs are found by spelling, which favours "
        "n-grams, and some are not really related. A fairer test is below.",
    )


def _price(fasttext: Vectors, plain: Vectors) -> None:
    found = tasks.job("Looking for look-alikes", look_alikes, fasttext, plain)
    if not found:
        st.info("Among the common words of this text, n-grams bring no distant pair together.")
        return
    worst = found[0]
    title = (
        f"Spelling alone moves “{worst.other}” from rank {worst.rank_without:,} to "
        f"{worst.rank_with:,} among the neighbours of “{worst.word}”"
    )
    _draw(found, plain, title, "look-alikes")
    findings.note(
        "These common words are spelt alike but used differently. They were found automatically, "
        "so judge for yourself which are unrelated."
    )


def _fair_test(current: View, plain: Vectors) -> None:
    settings = fasttext_settings(current)
    findings.say(
        "The test takes common words, whose nearest neighbours are known. It keeps only "
        f"{pluralise(settings.min_count, 'occurrence')} of each, and trains both models again. "
        "Which model still finds those neighbours?"
    )
    arguments = current.corpus(), settings, plain
    gain = tasks.job_on_click("Run the test", "Training twice", made_rare_gain, *arguments)
    if gain is None:
        return
    if not gain.moves:
        st.info("This text has too few common words for the test.")
        return
    _draw(
        gain.moves,
        plain,
        f"Once a word is rare, its true neighbour has {_medians(gain)}",
        "fair",
    )
    findings.note(
        _tally(gain),
        more="The true neighbour is the nearest word in a model of the whole text, without "
        "n-grams. N-grams can help only a word whose pieces occur in related words.",
    )


def _medians(gain: Gain) -> str:
    return f"median rank {gain.median_without:,g} without n-grams, {gain.median_with:,g} with"


def _tally(gain: Gain) -> str:
    some = f" ({_PAIRS_DRAWN} are drawn)" if len(gain.moves) > _PAIRS_DRAWN else ""
    return (
        f"Of {len(gain.moves):,} pairs{some}, n-grams bring {gain.closer:,} closer and push "
        f"{gain.further:,} further apart."
    )


def _draw(moves: Sequence[Move], plain: Vectors, title: str, name: str) -> None:
    shown = moves[:: max(1, len(moves) // _PAIRS_DRAWN)][:_PAIRS_DRAWN]
    charts.show(
        partial(figures.moves, shown, len(plain.words) - 1), title, name, 120 + 26 * len(shown)
    )
    tables.download(lambda: pd.DataFrame(moves), name, "CSV of the pairs")
