"""The keyword-in-context table, with sorting, paging and a passage for the clicked line."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

import streamlit as st

from engine.analysis.search.concordance import Concordance, Line, Pairs
from engine.analysis.search.concordance_sort import ORDERS, in_order
from engine.analysis.search.excerpt import REACH, excerpt_around
from engine.limits import MAX_WINDOW
from engine.text.metadata.document_labels import document_labels
from engine.text.structure import Column
from ui.frame import findings, saved_word_lists, url
from ui.widgets import custom_component
from ui.widgets.concordance import csv_export

_MARGIN = 14  # words on each side; the browser cuts what does not fit
_MOST_REACH = 64 * REACH
_SOURCE_CHARACTERS = 200
_FACTS, _FACT_CHARACTERS = 12, 80


@dataclass(frozen=True)
class Look:
    rows: int = 8
    given_order: str = "Text order"  # what the order in which the lines come is called
    column: Column | None = None  # named beside each line, in place of its document
    in_url: bool = False  # whether the URL's `sort` holds the order
    weights: bool = False  # whether a pair shows what it adds to its cell
    search: Mapping[str, object] | None = None  # parameters of a link to Search
    # Buttons under an opened line, by label. Each is called with the line's position.
    offers: Mapping[str, Callable[[int], None]] = field(default_factory=dict)


@dataclass
class _TableState:
    """The visitor's position in a concordance: its order, page and opened line."""

    lines: tuple[int, ...]  # identifies the concordance; a new one opens on its first page
    order: str = "position"
    start: int = 0  # the first line shown
    opened: int | None = None  # a row of the page
    reach: int = REACH
    taken: tuple[str, int] | None = None  # an offer's label, and the position that it was for


def turn_to(found: Concordance, key: str, line: int) -> None:
    """Show the lines from this one on, by position."""
    st.session_state[f"place {key}"] = _TableState(_identity(found), start=line)


@st.fragment
def show(found: Concordance, key: str, look: Look) -> None:
    place = _place(found, key, look)
    if place.taken and place.taken[0] in look.offers:
        (label, position), place.taken, place.opened = place.taken, None, None
        look.offers[label](position)
        st.rerun()
    start = place.start = max(0, min(place.start, len(found) - 1))
    page = in_order(found, place.order, start, start + look.rows)
    lines, sources = page.lines(_MARGIN), _sources(page, look)
    data = {
        "rows": [_row(line, source) for line, source in zip(lines, sources, strict=True)],
        "weights": look.weights,
        "given": look.given_order,
        "order": place.order,
        "start": start,
        "size": look.rows,
        "total": len(found),
        "range": f"{start + 1:,}–{start + len(page):,} of {len(found):,}",
        "opened": place.opened,
        "passage": _passage(page, place, look),
    }
    custom_component.mount(__file__, f"lines {key}", data, act=partial(_act, key, look.in_url))
    name = f"lines {data['range']}, by {place.order.replace('position', look.given_order.lower())}"
    reported = partial(csv_export.table, page, _MARGIN, (), look.column, look.weights)
    findings.keep(f"table lines-{key}", findings.Table(name, lambda: reported().iloc[:, :4]))
    with st.container(horizontal=True, vertical_alignment="center"):
        label = f"CSV of all {len(found):,} lines" if len(found) > look.rows else "CSV"
        csv_export.offer(found, f"lines-{key}", label, place.order, look.column, look.weights)
        if look.search is not None:
            query = saved_word_lists.find(str(look.search["q"]))
            url.search_link(str(query), **look.search)


def _identity(found: Concordance) -> tuple[int, ...]:
    partners = found.partners if isinstance(found, Pairs) else found.lasts
    return found.corpus.n_tokens, len(found), int(found.positions.sum()), int(partners.sum())


def _place(found: Concordance, key: str, look: Look) -> _TableState:
    place = st.session_state.get(f"place {key}", _TableState(()))
    order = url.get("sort") if look.in_url else place.order
    order = order if order in ORDERS else "position"
    if (place.lines, place.order) != (lines := _identity(found), order):
        place = st.session_state[f"place {key}"] = _TableState(lines, order)
    return place


def _act(key: str, in_url: bool) -> None:
    place = st.session_state[f"place {key}"]
    match st.session_state[custom_component.state_key(f"lines {key}")].act:
        case {"order": str(order)} if order in ORDERS:
            place.order, place.start, place.opened = order, 0, None
            if in_url:
                url.put(sort=None if order == "position" else order)
        case {"start": int(start)}:
            place.start, place.opened = start, None
        case {"open": int() | None as row}:
            place.opened, place.reach = row, REACH
        case {"offer": str(label), "position": int(position)} if place.opened is not None:
            place.taken = label, position
        case {"more": True}:
            place.reach = min(4 * place.reach, _MOST_REACH)


def _row(line: Line, source: str) -> dict[str, Any]:
    text = "".join((*line.left, line.word, *line.right))
    sides = {"left": line.left, "match": line.word, "right": line.right}
    return sides | {"source": source[:_SOURCE_CHARACTERS], "dir": direction(text)}


def direction(text: str) -> str:
    """Return the direction of most letters. A browser would use the first, as of an @name."""
    kinds = [unicodedata.bidirectional(character) for character in text[:2000]]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


def _sources(page: Concordance, look: Look) -> list[str]:
    if look.weights and isinstance(page, Pairs):
        pairs = zip(page.distances, page.weights, strict=True)
        # As fractions, the weights add up to the cell exactly.
        return [
            f"{d} apart: adds {Fraction(float(w)).limit_denominator(MAX_WINDOW)}" for d, w in pairs
        ]
    if look.column:
        return csv_export.labels(page, look.column)
    names = page.corpus.document_names
    if len(names) == 1:
        return [""] * len(page)
    table = names[0].rpartition(", ")[0] + ", "  # the rows of one file need not each name it
    shared = table if names[-1].startswith(table) else ""
    labels = document_labels(page.corpus, page.corpus.document_of(page.positions))
    return [label.removeprefix(shared) for label in labels]


def _passage(page: Concordance, place: _TableState, look: Look) -> dict[str, Any] | None:
    if place.opened is None or not 0 <= place.opened < len(page):
        return None
    line, corpus = page.take(slice(place.opened, place.opened + 1)), page.corpus
    marked = [(int(line.positions[0]), int(line.lasts[0]))]
    if isinstance(line, Pairs):
        marked.append((int(line.partners[0]),) * 2)
    pieces, whole = excerpt_around(corpus, marked, place.reach)
    facts = csv_export.table(line, 0, list(corpus.metadata)[:_FACTS], look.column, look.weights)
    about = facts.iloc[0, 3:].head(_FACTS)
    return {
        "pieces": pieces,
        "dir": direction("".join(pieces)),
        "facts": [f"{n}: {str(v)[:_FACT_CHARACTERS]}" for n, v in about.items() if str(v)],
        "more": not whole and place.reach < _MOST_REACH,
        "offers": list(look.offers),
        "position": marked[0][0],
    }
