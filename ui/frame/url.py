"""The URL holds the view. These widgets read a parameter and write it back.

Streamlit's `bind="query-params"` is not used: it drops a value that is not among the options
without a word, and a link to something that is gone must say so. Nor can a lesson's stop or a
click on a chart set a bound parameter for a widget that is on another page.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from textwrap import shorten
from typing import Any

import streamlit as st

from engine.analysis.word_list_parser import split_words
from ui.frame import escaping, findings
from ui.runtime import streamlit_internals

OF_ONE_PAGE = ("show", "lesson", "editing")
STAND_IN = "stand_in"  # the corpus, if the menu chose it and the visitor did not
_OF_EVERY_PAGE = ("corpus", "where", "counts", "model", "word", "a", "b", "themes")
# Text boxes that pages draw themselves, and that can be the control of a lesson's stop.
_OWN_BOXES = {
    "url_q": "Search for",
    "url_queries": "Words to follow",
    "url_typed": "Word",
    "url_walk": "Text",
    "url_word": "Word",
}
_ARROW = ":material/arrow_forward:"


def get(name: str, default: str = "") -> str:
    if value := st.query_params.get(name):
        findings.page_record().parameters.add(name)
    return value or default


def put(**values: object) -> None:
    """Set parameters; None or "" removes one. Call it in a callback, or follow it by a rerun."""
    st.query_params.from_dict(_changed(st.query_params.to_dict(), values))
    st.session_state.address = st.query_params.to_dict()


def confirm_navigation() -> None:
    """If the visitor has moved to another address, send that address back to the browser.

    A `put` of the previous run may reach the browser after the click on a link. It would then
    overwrite the link's parameters, as when one types in a box and clicks without Enter.
    """
    address = st.query_params.to_dict()
    if st.session_state.setdefault("address", address) != address:
        put()


def carried(**values: object) -> dict[str, str]:
    """The parameters for a link to another page: the present view, with changes."""
    return _changed(st.query_params.to_dict(), dict.fromkeys(OF_ONE_PAGE) | values)


def link(page: str, label: str, **values: object) -> None:
    """A link to a page, such as "one_vector", that keeps the view."""
    st.page_link(page_file(page), label=label, icon=_ARROW, query_params=carried(**values))


def next_link(page: str, label: str, **values: object) -> None:
    """Link to the next page, except during the lesson, whose bar has its own Next link."""
    if not get("lesson"):
        link(page, f"Next: {label}", **values)


def sample_link(page: str, label: str, corpus: str, **values: object) -> None:
    """Link to a sample, without the current counts, model and words."""
    params = _changed({"corpus": corpus}, values)
    st.page_link(page_file(page), label=label, icon=_ARROW, query_params=params)


def search_link(name: str = "", /, **values: object) -> None:
    """A link to the hits of the query `q`. `name` is shown in place of the query."""
    label = f"Search for {escaping.word(shorten(name or str(values['q']), 40, placeholder=' …'))}"
    st.page_link(page_file("search"), label=label, query_params=search_params(**values))


def search_params(**values: object) -> dict[str, str]:
    """Return the parameters for a link to Search, with the selection but no earlier query."""
    kept = {name: get(name) for name in _OF_EVERY_PAGE}
    return _changed(kept | {STAND_IN: st.query_params.get(STAND_IN, "")}, values)


def go(page: str, params: dict[str, str]) -> None:
    st.switch_page(page_file(page), query_params=params)


def path(page: str) -> str:
    """Return a page's relative address, for a plain HTML link."""
    return "./" if page == "start" else f"./{page}"


@cache
def page_file(page: str) -> Path:
    return Path(__file__).parents[2] / "pages" / f"{page}.py"


def _changed(params: Mapping[str, object], values: Mapping[str, object]) -> dict[str, str]:
    return {n: str(v) for n, v in {**params, **values}.items() if v is not None and v != ""}


def showing(key: str, value: object, changed: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for any widget that must show `value`, and call `changed` with the user's."""
    # On every run: if only an interrupted one had set it, the browser would report the default.
    st.session_state[key] = value
    if key in _OWN_BOXES:
        widget = findings.Widget(_OWN_BOXES[key], str(value))
        findings.page_record().widgets[key.removeprefix("url_")] = widget

    def report() -> None:
        # When a fragment refreshes, a slow browser sends the value that it has not yet replaced.
        if streamlit_internals.is_outside_rerun_fragment():
            st.session_state[key] = value
        elif key in st.session_state:  # a quick second click can outlive its widget
            changed(st.session_state[key])

    return {"key": key, "on_change": report}


def _bound(label: str, name: str, value: object, options: Mapping[str, str] = {}) -> dict[str, Any]:
    arguments = showing(f"url_{name}", value, lambda new: put(**{name: new}))
    findings.page_record().widgets[name] = findings.Widget(label, str(value), options)
    return arguments


def text(label: str, name: str, default: str, **options: Any) -> str:
    """A text box. Emptied, it returns to its default."""
    value = get(name).strip() or default
    st.text_input(label, **_bound(label, name, value), **options)
    return value


def words(
    label: str, name: str, default: Iterable[str], known: Container[str] = (), **options: Any
) -> list[str]:
    """Draw a text box of words, split at spaces and commas unless the word is in `known`."""
    typed = text(label, name, " ".join(default), **options)
    return list(dict.fromkeys(split_words(typed, known)))


def choice(
    label: str,
    name: str,
    labels: Mapping[str, str],
    widget: Callable[..., Any] = st.segmented_control,
    default: str = "",
    **options: Any,
) -> str:
    """Let the user choose a key of `labels`. It starts at `default`, or else the first key."""
    value = get(name) if get(name) in labels else default or next(iter(labels))
    if widget is st.segmented_control:
        options["required"] = True
    bound = _bound(label, name, value, labels)
    widget(label, list(labels), format_func=labels.__getitem__, **bound, **options)
    return value


def number(label: str, name: str, steps: Sequence[Any], default: Any, **options: Any) -> Any:
    """A slider over `steps`, to which the default is added."""
    by_text = {str(step): step for step in sorted({*steps, default})}
    value = by_text.get(get(name), by_text.get(f"{get(name)}.0", default))
    if len(by_text) > 1:
        bound = _bound(label, name, value, {step: step for step in by_text})
        st.select_slider(label, list(by_text.values()), **bound, **options)
    return value
