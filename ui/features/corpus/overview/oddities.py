"""What is odd in the text: a line for each kind, with its cases and its remedy."""

import math
from collections import Counter
from dataclasses import replace
from functools import partial
from html import escape
from textwrap import shorten
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from engine.progress import Progress
from engine.text.corpus import Corpus
from engine.text.oddities.finding import CUTS, Oddity, find_oddities, remedied
from engine.text.reading import Reading
from ui.features.corpus import intake
from ui.frame import findings, literal, url
from ui.frame.guard import guard
from ui.frame.view import View
from ui.runtime import importing, work
from ui.runtime.importing import Origin
from ui.runtime.server import library
from ui.widgets import tables
from ui.widgets.lines import counted


class _Kind(NamedTuple):
    noun: str  # of one case
    remedy: str
    meaning: str


_KINDS = {
    "drop_copies": _Kind(
        "repeated document",
        "Drop",
        "Each has the text of an earlier document, apart from case and spacing, so its words are "
        "counted again. The remedy keeps the first.",
    ),
    "drop_near_copies": _Kind(
        "near repeat",
        "Drop",
        "Each shares at least four fifths of its wording with an earlier document. The remedy "
        "keeps the first.",
    ),
    "drop_repeated_lines": _Kind(
        "repeated line",
        "Drop",
        "Each line or paragraph has the words of an earlier one. The remedy keeps the first.",
    ),
    "drop_boilerplate": _Kind(
        "boilerplate passage",
        "Drop",
        "Project Gutenberg's header and licence, and lines or sentences that recur in many "
        "documents or pages. The remedy removes them everywhere.",
    ),
    "drop_other_languages": _Kind(
        "foreign passage",
        "Drop",
        "The common words of each are far likelier in another language. On a short line, the "
        "language's name is a guess.",
    ),
    "mend_garbled": _Kind(
        "garbled word",
        "Mend",
        "A program read these in the wrong encoding. The remedy restores them, and drops (∅) a "
        "word whose letters are lost. If most accents look wrong, choose another encoding under "
        "“How it was read” instead.",
    ),
    "drop_giants": _Kind(
        "giant document",
        "Drop",
        "Each is over ten times as long as three quarters of the documents, and can sway every "
        "count by itself.",
    ),
    "drop_empty": _Kind(
        "empty document",
        "Drop",
        "These hold no word, only spaces, signs or what the reading leaves out.",
    ),
}
_CARRIED_NOTES = ("theme", "day first")
_PAGE = 6
_EXAMPLE = 70  # letters


def show(current: View, origin: Origin | None) -> int:
    """Returns the number of kinds that were found."""
    heading = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    heading.markdown("**What is odd**", width="stretch")
    findings.keep("what is odd", findings.Sentence("**What is odd**"))
    if current.sample and current.sample.constructed:
        findings.note("Nothing is looked for: this sample is constructed, and repeats on purpose.")
        return 0
    corpus = current.corpus()
    lines = origin.report.headers_and_footers if origin else ()
    found = work.job("Looking for oddities", find_oddities, corpus, lines)
    if not found:
        languages = "other languages, " if corpus.language else ""
        findings.note(
            f"Nothing: no repeats, boilerplate, {languages}garbled characters, or empty or giant "
            "documents were found."
        )
    curable = tuple(odd.option for odd in found if not _obstacle(origin, odd.option))
    if len(curable) > 1:
        heading.button("Remedy all", on_click=_start, args=(current, curable))
    for oddity in found:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            _headline(oddity, corpus)
            st.button(
                "Lines",
                f"lines {oddity.option}",
                on_click=partial(url.put, odd=oddity.option),
            )
            _remedy(current, origin, oddity.option, "row")
    if not corpus.language:
        findings.note("Other languages cannot be told apart, as the text's own is unknown.")
    for oddity in found:
        if oddity.option == url.get("odd"):
            title = counted(len(oddity), _KINDS[oddity.option].noun)
            dialog = st.dialog(title, width="large", on_dismiss=partial(url.put, odd=None))
            dialog(_cases)(current, origin, oddity)
    return len(found)


def _headline(oddity: Oddity, corpus: Corpus) -> None:
    cases, share = counted(len(oddity), _KINDS[oddity.option].noun), oddity.tokens / corpus.n_tokens
    weight = [f"{share:.0%} of the text"] if share >= 0.01 else []
    detail = " · ".join([*weight, _example(oddity, corpus)])
    findings.keep(oddity.option, findings.Sentence(f"{cases}: {literal.md(detail)}"))
    st.html(f'<p class="oddity">{cases}<small>{escape(detail)}</small></p>')


def _example(oddity: Oddity, corpus: Corpus) -> str:
    """Enough to know the kind by, without opening its lines."""
    if oddity.option == "drop_other_languages":
        return ", ".join(language for language, _ in Counter(oddity.remarks).most_common(3))
    longest = int((oddity.ends - oddity.starts).argmax())
    case = oddity.table(corpus, slice(longest, longest + 1)).iloc[0]
    if oddity.option in ("drop_giants", "drop_empty"):
        return case["document"]
    if oddity.option == "drop_boilerplate" and "PROJECT GUTENBERG" in case["text"].upper():
        return "Project Gutenberg's licence"
    return case.get("remark") or f"“{shorten(case['text'][:200], _EXAMPLE, placeholder=' …')}”"


def _obstacle(origin: Origin | None, option: str) -> str:
    """Why the remedy cannot be applied; "" if it can."""
    if origin is None and option not in CUTS:
        return "Mending needs the original files, and this text came without them."
    if origin and getattr(origin.reading, option):
        return "This remedy was applied already. These cases showed only afterwards."
    return ""


def _remedy(current: View, origin: Origin | None, option: str, place: str) -> bool:
    kind, obstacle = _KINDS[option], _obstacle(origin, option)
    return st.button(
        kind.remedy if place == "row" else f"{kind.remedy} them",
        f"remedy {option} {place}",
        help=obstacle or None,
        type="secondary" if place == "row" else "primary",
        disabled=bool(obstacle),
        on_click=_start,
        args=(current, (option,)),
    )


def _start(current: View, options: tuple[str, ...]) -> None:
    url.put(odd=None)
    make = partial(_apply, current.source, current.title, options)
    intake.start("Reading the text again", make, current.tokens)


def _apply(
    source: str, title: str, options: tuple[str, ...], owner: str, progress: Progress
) -> str:
    """The new source's id. Without files to read, the stored corpus itself is cut."""
    flags: dict[str, Any] = dict.fromkeys(options, True)
    if origin := importing.own_origin(source, owner):
        made = importing.read_again(source, replace(origin.reading, **flags), owner, progress)
    else:
        corpus = library().load(source)
        assert isinstance(corpus, Corpus)
        changes = ", ".join(Reading(**flags).differences(Reading()))
        cut = remedied(corpus, options, progress=progress)
        made = library().add(cut, f"{title} ({changes})", owner, read_from=source).id
    for note in library().notes.of(owner):
        if note.source == source and note.kind in _CARRIED_NOTES:
            library().put_note(owner, made, note.kind, note.key, note.value)
    return made


def _cases(current: View, origin: Origin | None, oddity: Oddity) -> None:
    with guard():
        corpus = current.corpus()
        facts = f"They hold {oddity.tokens / corpus.n_tokens:.1%} of the tokens."
        if oddity.option == "drop_other_languages":
            common = Counter(oddity.remarks).most_common(3)
            facts += " " + ", ".join(f"{language}: {count:,}" for language, count in common) + "."
        st.markdown(f"{_KINDS[oddity.option].meaning} {facts if oddity.tokens else ''}")
        with st.container(horizontal=True, vertical_alignment="center"):
            if _remedy(current, origin, oddity.option, "dialog"):
                st.rerun()
            page, pages = 1, math.ceil(len(oddity) / _PAGE)
            if pages > 1:
                page = st.pagination(pages, max_visible_pages=5, key=f"cases {oddity.option}")
            tables.download(lambda: oddity.table(corpus), oddity.option.partition("_")[2])
        st.html(_html(oddity.table(corpus, slice((page - 1) * _PAGE, page * _PAGE))))
        st.caption(
            _obstacle(origin, oddity.option)
            or "The remedy makes a new corpus, and the present one stays. In Python: "
            + literal.word(f"read_corpus(paths, {oddity.option}=True)")
        )


def _html(cases: pd.DataFrame) -> str:
    def cell(text: str, *notes: str) -> str:
        above = escape(" · ".join(filter(None, notes)))
        return f'<td dir="auto"><small>{above}</small>{escape(text)}</td>'

    rows = []
    for case in cases.to_dict("records"):
        size = counted(case["tokens"], "token")
        row = cell(case["text"], case["document"], case.get("remark", size))
        if "original" in case:
            row += cell(case["original"], f"repeats {case['repeats']}")
        rows.append(f"<tr>{row}</tr>")
    return f'<table class="cases">{"".join(rows)}</table>'
