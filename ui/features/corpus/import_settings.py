"""How the files were read, and the options for reading them again."""

from dataclasses import replace
from functools import partial
from textwrap import shorten
from typing import Any

import pandas as pd
import streamlit as st

from engine.analysis.word_list_parser import split_words
from engine.text.import_report import Report
from engine.text.language import LANGUAGES
from engine.text.reading_options import MAX_DROP_FREQUENT
from engine.text.structure.text_divisions import chapter_patterns
from engine.text.token_filters import NUMBER
from engine.text.words.token_rule import UNICODE_WORDS
from ui.features.corpus import cleanup_form, import_form
from ui.frame import escaping
from ui.frame.view import View
from ui.runtime import import_jobs, tasks
from ui.runtime.import_jobs import Origin
from ui.widgets import tables

_NAMED = 5  # files or lines listed in a notice
_MOST_PATTERNS = 12
_WRAPPED_ROWS = 15
_NUMBERS = {"keep": "Keep them", "merge": f"Merge them as {NUMBER}", "drop": "Leave them out"}
_TOKENS = {"words": "Words, without punctuation", "whitespace": "Whatever is between spaces"}
_BOUNDARIES = {
    "auto": "Lines, or paragraphs if lines are wrapped",
    "line": "Lines",
    "paragraph": "Paragraphs",
    "sentence": "Sentences",
}
_FIXES = {
    "drop_gutenberg": "Project Gutenberg's licence",
    "drop_copies": "Duplicates",
    "drop_near_copies": "Near duplicates",
    "drop_repeated_lines": "Repeated lines",
    "drop_boilerplate": "Boilerplate",
    "drop_other_languages": "Other languages",
    "mend_garbled": "Garbled characters",
    "drop_giants": "Very long documents",
    "drop_empty": "Empty documents",
}


def notices(origin: Origin) -> None:
    """The files that were skipped, or read only in part."""
    if faulty := [file for file in origin.report.files if file.problem]:
        lines = [f"- {escaping.word(f.name)}: {escaping.md(f.problem)}" for f in faulty[:_NAMED]]
        heading = f"Files with a problem: {len(faulty):,} of {len(origin.report.files):,}."
        st.warning("\n".join([heading, *lines]))


def report(origin: Origin) -> None:
    files, now = origin.report.files, origin.reading
    tokens = {
        _TOKENS[now.tokens].lower(): True,
        "in lower case": now.lowercase,
        "with their forms joined": now.join_forms,
        "and emoji": now.emoji,
    }
    choices = [
        f"**Tokens:** {', '.join(what for what, chosen in tokens.items() if chosen)}.",
        f"**Windows stop at the end of:** {_BOUNDARIES[now.boundary].lower()}.",
    ]
    st.markdown(" ".join(choices))
    if files:
        read = sum(file.is_used for file in files)
        st.subheader(f"Files read: {read:,} of {len(files):,}")
        rows = [(f.name, f.documents, f"{f.problem} {f.how}".strip()) for f in files]
        table = pd.DataFrame(rows, columns=["file", "documents", "how it was read"])
        if len(table) > _WRAPPED_ROWS:
            tables.show(table, "reading-report")
        else:  # this kind of table wraps long cells, and reads them as Markdown
            st.table(table.astype(str).map(escaping.md), hide_index=True)
            tables.download(lambda: table, "reading-report")


def options(current: View, origin: Origin) -> None:
    now, rule = origin.reading, current.corpus().rule
    patterns = tasks.job("Looking for headings", chapter_patterns, current.corpus())
    has_chapters = patterns or current.corpus().headings or now.chapters is not None
    with st.form(f"reading {current.source}", border=False):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            column = _column(origin.report, now.column)
            header = import_form.header_choice(now.header) if origin.report.columns else now.header
            language = _language(rule.language, now.language)
            chapters = _chapters(patterns, now.chapters) if has_chapters else None
        with st.container(horizontal=True, gap="medium"):
            stop_words = st.checkbox(
                "Leave out stop words",
                now.drop_stop_words,
                help="Very common words such as “the” and “of”, which occur near every other word.",
            )
            forms = st.checkbox(
                "Join word forms",
                now.join_forms,
                help="“Houses” counts as “house”, and “Darcy's” as “Darcy”.",
            )
            phrases = st.checkbox(
                "Join frequent phrases",
                now.phrases,
                help="Words that usually occur together are counted as one word, such as new_york.",
            )
        cleanup = cleanup_form.show(now)
        with st.expander("More options"):
            left, middle, right = st.columns(3)
            with left:
                tokens = _choose("Tokens are", _TOKENS, now.tokens)
                boundary = _choose("Windows stop at the end of", _BOUNDARIES, now.boundary)
                lowercase = st.checkbox("Read in lower case", now.lowercase)
                emoji = st.checkbox("Keep emoji as words", now.emoji)
            with middle:
                numbers = _choose("Numbers", _NUMBERS, now.numbers)
                encodings = {now.encoding or "": now.encoding or ""} | import_form.ENCODINGS
                encoding = _choose("Encoding", encodings, now.encoding or "", bool(origin.sample))
            with right:
                label = "Leave out the most frequent words"
                frequent = st.number_input(label, 0, MAX_DROP_FREQUENT, now.drop_frequent)
                own = st.text_input("Leave out these words", " ".join(now.drop_words))
            applied = [option for option in _FIXES if getattr(now, option)]
            fixes = st.multiselect("Remove from the text", _FIXES, applied, _FIXES.__getitem__)
            has_choice = not now.join_tables or any(file.joined for file in origin.report.files)
            label = "If a table lists the other files, use it as their metadata"
            join_tables = st.checkbox(label, now.join_tables) if has_choice else True
        submitted = st.form_submit_button("Read again", type="primary")
    st.caption("This makes a new corpus. You keep the current one and its trained models.")
    chosen = replace(
        now,
        column=column if header == now.header or column != now.column else None,  # names change
        header=header,
        tokens=tokens,
        lowercase=lowercase,
        boundary=boundary,
        encoding=encoding or None,
        numbers=numbers,
        language=language,
        chapters=chapters,
        join_forms=forms,
        emoji=emoji,
        drop_stop_words=stop_words,
        drop_frequent=frequent,
        drop_words=tuple(
            split_words(own, {*current.corpus().words, *now.drop_words}) if own else ()
        ),
        phrases=phrases,
        join_tables=join_tables,
    )
    flags: dict[str, Any] = {option: option in fixes for option in _FIXES}
    if not submitted:
        return
    chosen = cleanup.applied_to(replace(chosen, **flags))
    if chosen == now and rule.name != UNICODE_WORDS:  # which has been corrected
        st.info("The text was already read with these options. Change an option first.")
    else:
        make = partial(import_jobs.read_again, current.source, chosen)
        import_form.start("Reading the text again", make, current.tokens)
        st.rerun()


def _language(in_view: str, chosen: str | None) -> str | None:
    found = LANGUAGES.get(in_view, "not recognised")
    labels = {"proposed": f"Automatic: {found}" if chosen is None else "Automatic"}
    labels |= LANGUAGES | {"other": "Another language"}
    picked = _choose("Language", labels, "proposed" if chosen is None else chosen or "other")
    return {"proposed": None, "other": ""}.get(picked, picked)


def _chapters(patterns: dict[str, list[str]], chosen: str | None) -> str | None:
    labels = {"(proposed)": "Automatic"}
    for pattern, titles in list(patterns.items())[:_MOST_PATTERNS]:
        labels[pattern] = f"{len(titles):,} like “{shorten(titles[0], 30, placeholder=' …')}”"
    if chosen:
        labels.setdefault(chosen, chosen)
    labels[""] = "No chapters"
    picked = _choose("Chapter headings", labels, "(proposed)" if chosen is None else chosen)
    return None if picked == "(proposed)" else picked


def _column(report: Report, chosen: str | None) -> str | None:
    if not report.columns:
        return chosen
    used = ", ".join(dict.fromkeys(file.column for file in report.files if file.column))
    labels = {"": "Automatic" if chosen else f"Automatic: {used}"}
    labels |= {name: name for name in filter(None, [*report.columns, chosen])}
    return _choose("Text column", labels, chosen or "") or None


def _choose(label: str, labels: dict[str, str], now: str, disabled: bool = False) -> str:
    index = list(labels).index(now)
    return st.selectbox(label, list(labels), index, labels.__getitem__, disabled=disabled)
