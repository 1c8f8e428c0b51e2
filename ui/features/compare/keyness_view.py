"""Key words, or one word's key contexts: a chart, the lines behind a bar, and the whole table."""

import pandas as pd
import streamlit as st

from engine.analysis.compare.keyness import SHUFFLES, Contrast, part_lines
from engine.analysis.compare.subcorpora import Parts
from ui.features.compare.figures import contrast_bars
from ui.features.compare.subcorpus_picker import Split
from ui.frame import escaping, findings, url
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.concordance.text_lines import extent, show_lines
from ui.widgets.controls import shuffle_options, significance_rule
from ui.widgets.controls.word_picker import chosen, row_selection, word_box

_BARS = (6, 10, 14, 20, 30, 50, 100)


def show_contrast(found: Contrast, split: Split, of_word: str | None = None) -> None:
    """Show the key words of two parts, or with `of_word` that word's key contexts."""
    parts = split.parts
    noun, name = ("context word", f"contexts-{of_word}") if of_word else ("word", "key-words")
    if found.table.empty:
        findings.say(f"No {noun} stands out in either part.")
        return
    chart, evidence = st.columns([6, 5])
    with split.options:
        bars = url.number("Words in the chart", "bars", _BARS, 14)
    leading = pd.concat([found.leading(side, bars // 2) for side in (0, 1)])
    words, parameter = list(leading.index), "key_context" if of_word else "key_word"
    with chart:
        charts.show(
            contrast_bars(leading, parts.names).update_yaxes(title=noun.capitalize()),
            f"{found.findings:,} of {len(found.table):,} {noun}s differ by more than chance",
            name,
            max(260, 130 + 20 * len(words)),
            lambda bar: url.put(**{parameter: words[bar["y"]]}),
        )
        if milder := significance_rule.milder_hint(found.table):
            findings.note(milder)
    findings.note(
        "Coloured bars are significant (permutation test), and grey ones could be chance.",
        more=f"The test shuffled {shuffle_options.shuffled(parts.unit, parts.speakers)} between "
        f"the parts {SHUFFLES} times. {significance_rule.explained()}",
    )
    every = list(found.table.index)
    with st.expander(f"All {len(every):,} {noun}s, with effect sizes, p-values and a CSV"):
        findings.note(
            f"Rates are per 10,000 {noun}s. A positive log ratio means more in the first part.",
            more="G² is the usual test, but one document that repeats a word can mislead it. The "
            "score measures the evidence against the shuffles, in standard deviations, and the "
            f"strict rule needs more than {found.bar:.1f}. {significance_rule.P_AND_Q}",
        )
        readable = _readable(found, parts, noun)
        tables.show(readable, name, significance_rule.FORMATS, **row_selection(parameter, every))
    with evidence:
        offered = list(dict.fromkeys([*words, chosen(parameter, every)]))
        word = word_box(
            "Choose a word, or click its bar, to read examples", parameter, offered, every[0]
        )
        sought = [of_word, word] if of_word else [word]
        _lines(split, sought, found.table.at[word, "side"], f"{name}-{word}")


def _lines(split: Split, words: list[str], first: int, key: str) -> None:
    """Show the lines of a word, or of a word and a context, starting with part `first`."""
    parts = split.parts
    halves = tasks.cached(part_lines, parts, *words)
    labels = [f"{escaping.md(n)}: {extent(h)}" for n, h in zip(parts.names, halves, strict=True)]
    side = st.radio(
        "Part", [0, 1], int(first), labels.__getitem__, f"part {key}", label_visibility="collapsed"
    )
    description = " with ".join(map(escaping.word, words))
    findings.keep("part of the lines", findings.Sentence(f"{description} in {labels[side]}."))
    show_lines(halves[side], key, split.on_search[side])


def _readable(found: Contrast, parts: Parts, noun: str) -> pd.DataFrame:
    table, (a, b), unit = found.table, parts.names, parts.unit.capitalize()
    columns = {
        "More in": table["side"].map({0: a, 1: b}),
        **significance_rule.columns(table),
        "Log ratio": table["log_ratio"],
        "G²": table["g2"],
        "Score": table["score"],
    }
    for label, column in (("Count", "count"), ("Rate", "rate"), (unit, "units")):
        columns |= {f"{label}: {a}": table[f"{column}_a"], f"{label}: {b}": table[f"{column}_b"]}
    return pd.DataFrame(columns).reset_index(names=noun.capitalize())
