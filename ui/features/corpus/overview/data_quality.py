"""Data quality: a line for each kind of finding, with its cases and its fix."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from textwrap import shorten
from typing import Any

import pandas as pd
import streamlit as st

from engine.progress import Progress
from engine.text.corpus import Corpus
from engine.text.corpus_loader import refined
from engine.text.data_quality.checks import QualityIssue, find_oddities
from engine.text.reading_options import Reading
from ui.features.corpus import import_form
from ui.features.corpus.overview.quality_labels import LABELS
from ui.frame import escaping, findings, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import import_jobs, tasks
from ui.runtime.import_jobs import Origin
from ui.runtime.server_state import library, visitor
from ui.widgets import tables
from ui.widgets.concordance.text_lines import pluralise

_CARRIED_NOTES = ("theme", "day first", "selection")
_BEFORE_FIX = "fix", "sizes before"  # a note's kind and key
_Fix = tuple[str, bool | tuple]  # a reading option, and its value or what is added to it
_PAGE = 6
_EXAMPLE = 70  # letters


def show(current: View, origin: Origin | None) -> int:
    """Show the data-quality findings, and return how many kinds were found."""
    heading = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    heading.markdown("**Data quality**", width="stretch")
    findings.keep("data quality", findings.Sentence("**Data quality**"))
    if current.sample and current.sample.constructed:
        findings.note(
            "Not checked: this sample was written for teaching, and repeats itself on purpose."
        )
        return 0
    corpus = current.corpus()
    lines = origin.report.headers_and_footers if origin else ()
    found = tasks.job("Checking data quality", find_oddities, corpus, lines, brief=True)
    _say_what_changed(current)
    if not found:
        languages = "other languages, " if corpus.language else ""
        findings.note(
            "No problems were found.",
            more=f"The text was checked for duplicates, boilerplate, {languages}garbled "
            "characters, spelling variants, page codes, and empty or very long documents.",
        )
    fixable = [issue for issue in found if not _obstacle(origin, issue)]
    if len(fixable) > 1:
        heading.button("Fix all", on_click=_start, args=(current, fixable))
    for issue in found:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            _headline(issue, corpus)
            st.button("Show", f"lines {issue.kind}", on_click=partial(url.put, odd=issue.kind))
            _fix_button(current, origin, issue, "row")
    if not corpus.language:
        findings.note("The text's language is unknown, so it was not checked for other languages.")
    for issue in found:
        if issue.kind == url.get("odd"):
            title = pluralise(len(issue), LABELS[issue.kind].noun)
            dialog = st.dialog(title, width="large", on_dismiss=partial(url.put, odd=None))
            dialog(_cases)(current, origin, issue)
    return len(found)


def _headline(issue: QualityIssue, corpus: Corpus) -> None:
    cases, share = pluralise(len(issue), LABELS[issue.kind].noun), issue.tokens / corpus.n_tokens
    weight = [f"{share:.0%} of the text"] if share >= 0.01 else []
    detail = " · ".join([*weight, _example(issue, corpus)])
    findings.keep(issue.kind, findings.Sentence(f"{cases}: {escaping.md(detail)}"))
    st.html(f'<p class="oddity">{cases}<small>{escape(detail)}</small></p>')


def _example(issue: QualityIssue, corpus: Corpus) -> str:
    """Return a short example that illustrates the issue."""
    if issue.remarks:
        return ", ".join(remark for remark, _ in Counter(issue.remarks).most_common(3))
    if issue.option == "drop_gutenberg":
        return "header, credit and licence"
    longest = int((issue.ends - issue.starts).argmax())
    case = issue.table(corpus, slice(longest, longest + 1)).iloc[0]
    if issue.option in ("drop_giants", "drop_empty"):
        return case["document"]
    return f"“{shorten(case['text'][:200], _EXAMPLE, placeholder=' …')}”"


def _say_what_changed(current: View) -> None:
    if note := library().notes.get(visitor(), current.source, *_BEFORE_FIX):
        with suppress(TypeError, ValueError):  # a workspace's notes may be any JSON
            changes = [
                f"{noun} {before:,} → {after:,}" if before != after else f"{noun} still {after:,}"
                for (noun, after), before in zip(_sizes(current).items(), note.value, strict=True)
            ]
            findings.note(f"After the fix: {'; '.join(changes)}.")


def _sizes(current: View) -> dict[str, int]:
    corpus = current.corpus()
    return {"documents": len(corpus.document_names), "tokens": corpus.n_tokens}


def _obstacle(origin: Origin | None, issue: QualityIssue) -> str:
    """Why the fix cannot be applied; "" if it can."""
    if origin is None and issue.option == "mend_garbled":
        return "This fix needs the original files, and this text came without them."
    return ""


def _fix_button(current: View, origin: Origin | None, issue: QualityIssue, place: str) -> bool:
    obstacle = _obstacle(origin, issue)
    return st.button(
        "Fix" if place == "row" else "Fix them",
        f"fix {issue.kind} {place}",
        help=obstacle or None,
        type="secondary" if place == "row" else "primary",
        disabled=bool(obstacle),
        on_click=_start,
        args=(current, [issue]),
    )


def _start(current: View, found: list[QualityIssue]) -> None:
    url.put(odd=None)
    fixes = [(issue.option, issue.value) for issue in found]
    make = partial(_apply, current.source, current.title, fixes, [*_sizes(current).values()])
    import_form.start("Reading the text again", make, current.tokens)


def _with_fixes(reading: Reading, fixes: list[_Fix]) -> Reading:
    for option, value in fixes:
        if isinstance(value, tuple):
            value = tuple(dict.fromkeys(getattr(reading, option) + value))
        change: dict[str, Any] = {option: value}
        reading = replace(reading, **change)
    return reading


def _apply(
    source: str, title: str, fixes: list[_Fix], sizes: list[int], owner: str, progress: Progress
) -> str:
    """Apply the fixes and return the new source's id. Without files, use the stored corpus."""
    if origin := import_jobs.own_origin(source, owner):
        made = import_jobs.read_again(source, _with_fixes(origin.reading, fixes), owner, progress)
    else:
        corpus, unchanged = library().load(source), Reading(drop_gutenberg=False)
        assert isinstance(corpus, Corpus)
        reading = _with_fixes(unchanged, fixes)
        title += f" ({', '.join(reading.differences(unchanged))})"
        fixed = refined(corpus, reading, (), progress)
        made = library().add(fixed, title, owner, read_from=source).id
    for note in library().notes.of(owner):
        if note.source == source and note.kind in _CARRIED_NOTES:
            library().put_note(owner, made, note.kind, note.key, note.value)
    library().put_note(owner, made, *_BEFORE_FIX, sizes)
    return made


def _cases(current: View, origin: Origin | None, issue: QualityIssue) -> None:
    with guard():
        corpus = current.corpus()
        facts = f"They contain {issue.tokens:,} of the {corpus.n_tokens:,} tokens."
        if issue.option == "drop_other_languages":
            common = Counter(issue.remarks).most_common(3)
            facts += " " + ", ".join(f"{language}: {count:,}" for language, count in common) + "."
        st.markdown(f"{LABELS[issue.kind].meaning} {facts if issue.tokens else ''}")
        with st.container(horizontal=True, vertical_alignment="center"):
            if _fix_button(current, origin, issue, "dialog"):
                st.rerun()
            page, pages = 1, math.ceil(len(issue) / _PAGE)
            if pages > 1:
                page = st.pagination(pages, max_visible_pages=5, key=f"cases {issue.kind}")
            tables.download(
                lambda: issue.table(corpus), issue.name or issue.option.partition("_")[2]
            )
        st.html(_html(issue.table(corpus, slice((page - 1) * _PAGE, page * _PAGE))))
        st.caption(
            _obstacle(origin, issue)
            or "The fix makes a new corpus, and you keep the current one. In Python: "
            + escaping.word(f"read_corpus(paths, {issue.option}={shorten(repr(issue.value), 300)})")
        )


def _html(cases: pd.DataFrame) -> str:
    def cell(text: str, *notes: str) -> str:
        above = escape(" · ".join(filter(None, notes)))
        return f'<td dir="auto"><small>{above}</small>{escape(text)}</td>'

    rows = []
    for case in cases.to_dict("records"):
        size = pluralise(case["tokens"], "token")
        row = cell(case["text"], case["document"], case.get("remark", size))
        if "original" in case:
            row += cell(case["original"], f"repeats {case['repeats']}")
        rows.append(f"<tr>{row}</tr>")
    return f'<table class="cases">{"".join(rows)}</table>'
