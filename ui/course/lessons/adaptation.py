"""Copying a lesson onto another corpus, with words that suit it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from engine.analysis.geometry.suggested_words import Suggestions
from engine.samples import samples
from ui.course.lessons.lesson_bundle import upload_ids
from ui.course.lessons.lesson_file import Control, Lesson, Question, Stop, new_id

# URL parameters that mean the same on any corpus. The others hold words, columns or rows.
_SETTINGS = {
    *("show", "model", "measure", "order", "sort", "reach", "adds", "least", "x_max", "alpha"),
    *("rate", "start", "few", "more", "rule", "layout", "scope", "replayed", "resamples"),
    *("left", "right", "rank", "grams", "shape", "bars"),
}
# For a page or a section: the field of `Suggestions` that suits it, and the parameters it fills.
_WORDS = {
    "matrix": ("word", "word"),
    "ratios": ("pair", "a", "b"),
    "objective/steps": ("pair", "a", "b"),
    "objective/claim": ("pair", "a", "b"),
    "objective/step": ("pair", "a"),
    "objective/dimension": ("word", "word"),
    "train": ("word", "word"),
    "map": ("word", "word"),
    "search": ("word", "q"),
    "analogies": ("analogy", "qa", "qb", "qc"),
    "subwords/word": ("unseen", "typed"),
    "subwords/pair": ("forms", "form_a", "form_b"),
}
_NO_WORDS = ("matrix/window", "map/replay")
_CODE = re.compile(r"`([^`]+)`")


def onto(lesson: Lesson, place: Mapping[str, str], title: str, words: Suggestions) -> Lesson:
    """Copy a lesson onto the corpus and selection that the URL parameters `place` name."""
    stops = tuple(_moved(stop, place, words) for stop in lesson.stops)
    return replace(lesson, id=new_id(), title=f"{lesson.title} ({title})", stops=stops)


def _moved(stop: Stop, place: Mapping[str, str], words: Suggestions) -> Stop:
    if stop.page == "exercises" or _section(stop) == "corpus/add":
        return stop
    if (stop.corpus, stop.params.get("where")) == (place["corpus"], place.get("where")):
        return stop
    sample = samples().get(stop.corpus)
    old = f"“{sample.title}”" if sample else "the earlier corpus"
    if reason := _reason_to_stay(stop, words):
        return replace(stop, review=(f"This stop stays on {old}: {reason}.",))
    proposed = _words_for(stop, words)
    before = _words_for(stop, sample.suggestions) if sample else {}
    before |= {name: stop.params[name] for name in proposed if name in stop.params}
    swaps = {word: proposed[name] for name, word in before.items() if name in proposed}
    kept = {n: v for n, v in stop.params.items() if n in _SETTINGS and not _is_tied_to_corpus(v)}
    moved = replace(
        stop,
        text=_swap(stop.text, swaps),
        params={**place, **kept, **proposed},
        questions=tuple(_moved_question(question, swaps) for question in stop.questions),
        control=_moved_control(stop.control, proposed, words),
    )
    review = [f"Proposed words: {', '.join(proposed.values())}."] if proposed else []
    if left := [word for word in _CODE.findall(stop.text) if word not in swaps]:
        review.append(f"The text still names words of {old}: {', '.join(dict.fromkeys(left))}.")
    elif stop.text:
        review.append(f"The text was written for {old}. Check that it is true of this view.")
    if stop.questions:
        review.append(f"The questions were written for {old}. Check them, and give new answers.")
    if stop.control and not moved.control:
        review.append(f"The control “{stop.control.label}” was removed: its values do not fit.")
    return replace(moved, review=tuple(review))


def _reason_to_stay(stop: Stop, words: Suggestions) -> str:
    sample = samples().get(stop.corpus)
    if stop.needs_sample and sample:
        if sample.constructed:
            return "it needs a constructed sample, in which the right answer is known"
        return "what it shows is particular to that sample"
    if stop.page == "analogies" and not words.analogy:
        return "no good analogy was found in your corpus"
    if _section(stop) == "blind_spots/opposites" and not words.true_pairs:
        return "no known pair of opposites was found in your corpus"
    return ""


def _section(stop: Stop) -> str:
    return f"{stop.page}/{stop.params.get('show', '')}"


def _words_for(stop: Stop, words: Suggestions) -> dict[str, str]:
    found = _WORDS.get(_section(stop)) or _WORDS.get(stop.page)
    if not found or _section(stop) in _NO_WORDS:
        return {}
    value = getattr(words, found[0]) or ()
    return dict(zip(found[1:], [value] if isinstance(value, str) else value, strict=False))


def _is_tied_to_corpus(value: str) -> bool:
    return "stopped-" in value or bool(upload_ids(value))


def _swap(text: str, swaps: Mapping[str, str]) -> str:
    return _CODE.sub(lambda code: f"`{swaps.get(code[1], code[1])}`", text)


def _moved_question(question: Question, swaps: Mapping[str, str]) -> Question:
    """Remove the answer, which was true of the old corpus, so that nobody is marked by it."""
    return replace(
        question,
        prompt=_swap(question.prompt, swaps),
        hint=_swap(question.hint, swaps),
        explanation=_swap(question.explanation, swaps),
        answer=(),
    )


def _moved_control(
    control: Control | None, proposed: Mapping[str, str], words: Suggestions
) -> Control | None:
    if control is None:
        return None
    if control.parameter in _SETTINGS:
        return None if any(map(_is_tied_to_corpus, control.values)) else control
    if control.parameter not in proposed or control.parameter == "typed":
        return None
    others = (word for word in words.highlights if word not in proposed.values())
    values = (proposed[control.parameter], *others)
    return replace(control, values=values[: len(control.values)])
