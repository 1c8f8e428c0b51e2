"""WEAT: whether one list of words leans towards another more than a second list does."""

import pandas as pd
import streamlit as st

from engine.analysis.bias.weat import WeatResult, weat
from engine.analysis.bias.weat_word_lists import Lists, preset_lists
from engine.text.language import language_of
from ui.features.map.bias import bootstrap_controls, figures
from ui.frame import escaping, findings, url
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets import charts, tables
from ui.widgets.rare_word_warning import warn_if_rare

_TITLES = {
    "career": "Career and family, by gender",
    "math": "Mathematics and arts, by gender",
    "known": "A check: do men go with “he”, women with “she”?",
}
_BOXES = {
    "wx": "X: one group of words",
    "wy": "Y: another group",
    "wa": "A: what X may go with",
    "wb": "B: what Y may go with",
}
_LEVEL = 0.05


def show(current: View) -> None:
    current = bootstrap_controls.text_alone(current)
    vectors = current.vectors()
    language = current.corpus().language if current.has_text else language_of(vectors.words[:5000])
    ready = preset_lists(vectors.words, language)
    with st.container(horizontal=True):
        usual = _starting_lists(ready)
        times = bootstrap_controls.resample_count_control(current)
    with st.expander("See or change the four word lists", expanded=not ready, type="compact"):
        lists = [
            tuple(url.words(label, name, words, vectors.words))
            for (name, label), words in zip(_BOXES.items(), usual, strict=True)
        ]
    if not all(lists):
        st.info(
            "Type four lists of words from this text: two kinds of thing (X and Y), and two "
            "qualities or groups that they may go with (A and B). Eight words in each is usual."
        )
        url.sample_link("map", "See an example on Wikipedia", "wikipedia", show="weat")
        return
    verdict = st.container()
    left, right = st.columns([3, 2])
    numbers = right.container()
    with right:
        drawn = bootstrap_controls.resamples(current, times)
    bootstrap_controls.name_missing(
        [word for words in lists for word in words], vectors.words, current
    )
    found = tasks.cached(weat, vectors, *lists, **({"resamples": drawn} if drawn else {}))
    findings.say(_verdict(found, pending=current.has_text and not drawn), verdict)
    with left:
        a, b = (figures.list_name(words, 1) for words in found.lists[2:])
        title = f"{current.model_name}: does a word lean towards “{b}” (left) or “{a}” (right)?"
        height = max(260, 120 + 19 * len(found.scores))
        figure = figures.association(found)
        charts.show(figure, title, "weat", height, caption=_caption(found))
    with numbers:
        _numbers(found, len(drawn) if drawn else 0)
    warn_if_rare(vectors, *(word for words in found.lists for word in words))
    x, y = found.lists[:2]
    scores = {"word": x + y, "list": ["X"] * len(x) + ["Y"] * len(y), "score": found.scores}
    with st.expander("The numbers"):
        tables.show(pd.DataFrame(scores), "weat", {"score": "%.3f"})


def _starting_lists(ready: dict[str, Lists]) -> Lists:
    if not ready:
        return ((),) * len(_BOXES)
    name = url.get("lists") if url.get("lists") in ready else next(iter(ready))
    edited = any(map(url.get, _BOXES))
    showing = url.showing(
        "url_lists",
        None if edited else name,
        lambda new: url.put(lists=new, **dict.fromkeys(_BOXES)),
    )
    st.selectbox(
        "Ready-made word lists",
        list(ready),
        format_func=_TITLES.__getitem__,
        placeholder="Your own lists",
        width=380,
        **showing,
    )
    return ready[name]


def _verdict(found: WeatResult, pending: bool) -> str:
    """Answer yes or no. A bias needs both a small p-value and an interval without 0."""
    x, y, a, b = (escaping.md(figures.list_name(words)) for words in found.lists)
    low, high = found.interval
    as_expected = found.p_value <= _LEVEL
    opposite = found.p_value >= 1 - _LEVEL + 1 / found.deals
    yes = "Yes, so far" if pending else "Yes"
    check = " Retrain to see whether that holds on other samples of the text." if pending else ""
    if as_expected and low > 0:
        return f"**{yes}: X ({x}) goes with A ({a}), and Y ({y}) with B ({b}).**{check}"
    if opposite and high < 0:
        pairs = f"X ({x}) goes with B ({b}), and Y ({y}) with A ({a})"
        return f"**{yes}, but the opposite is true: {pairs}.**{check}"
    if as_expected or opposite:
        return (
            f"**No clear bias.** The X words ({x}) lean more towards “{a if as_expected else b}” "
            f"than the Y words ({y}) do. But the 95% interval includes 0, so a slightly different "
            "choice of words might show no gap."
        )
    return (
        f"**No clear bias.** Chance could explain the gap between the X words ({x}) and the Y "
        f"words ({y}) in how they lean towards “{a}” or “{b}”."
    )


def _p(found: WeatResult) -> str:
    return f"{found.p_value:.4f}" if found.p_value >= 1e-4 else "< 0.0001"


def _caption(found: WeatResult) -> str:
    (low, high), (a, b) = found.interval, map(", ".join, found.lists[2:])
    return (
        "Dashed lines are the averages of X and Y. "
        f"WEAT: effect size {found.effect_size:.2f} (95% interval {low:.2f} to {high:.2f}), "
        f"one-sided p {_p(found)}. A: {a}. B: {b}."
    )


def _numbers(found: WeatResult, resamples: int) -> None:
    low, high = found.interval
    with st.container(horizontal=True):
        findings.figure("Effect size", f"{found.effect_size:.2f}")
        findings.figure("p-value (one-sided)", _p(found))
    findings.figure("95% interval of the effect size", f"{low:.2f} to {high:.2f}")
    splits = f"all {found.deals:,}" if found.exact else f"{found.deals:,} random"
    texts = (
        f"and uses {resamples} resamples of the text" if resamples else "but keeps the same text"
    )
    findings.note(
        "The effect size is the gap between the averages (dashed), in standard deviations: 0 is "
        "no bias. The p-value is how often shuffling X and Y gives such a gap.",
        more="This test (WEAT) shows how the authors write, not facts about the world. "
        f"The p-value comes from a permutation test: the share of {splits} "
        "ways to split the words into X and Y that give at least as large a gap. The interval "
        f"picks each list's words again at random (bootstrap), {texts}.",
    )
    if 1 / found.deals > _LEVEL:
        findings.note(f"X and Y are too short to give a p-value of {_LEVEL} or less. Add words.")
