"""The form in which an author writes one question."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ui.course.exercises.number_parser import possible_values
from ui.course.lessons import saved_lessons
from ui.course.lessons.editor import answer_picker, text_boxes
from ui.course.lessons.editor.answer_picker import Edit
from ui.course.lessons.lesson_file import MAX_OPTIONS, Lesson, Question, Stop
from ui.course.lessons.lesson_markdown import safe
from ui.frame import url
from ui.widgets import confirmation

KIND_LABELS = {
    "number": "Number",
    "word": "Word",
    "choice": "One choice",
    "choices": "Several choices",
    "text": "Free text",
}


def show(lesson: Lesson, stop: Stop, question: Question) -> None:
    edit = partial(saved_lessons.change_question, lesson.id, stop.id, question.id)
    key = f"{lesson.id} {question.id}"

    def put(field: str, text: str) -> None:
        edit(lambda now: replace(now, **{field: text}))  # type: ignore[arg-type]

    text_boxes.area("Question", f"prompt {key}", question.prompt, partial(put, "prompt"))
    if question.kind == "number":
        _number(question, key, edit)
    elif question.kind == "word":
        _word(question, key, edit)
    elif question.kind != "text":
        _options(question, key, edit)
    if question.kind != "text":
        st.caption("Or take the answer from the view below:")
        answer_picker.show(question, edit)
    left, right = st.columns(2)
    with left:
        text_boxes.area("Hint", f"hint {key}", question.hint, partial(put, "hint"))
    with right:
        save = partial(put, "explanation")
        text_boxes.area("Explanation", f"explanation {key}", question.explanation, save)
    with st.container(horizontal=True, vertical_alignment="center"):
        remove = partial(_remove, lesson.id, stop.id, question.id)
        confirmation.confirm_button(
            "Delete the question", "This cannot be undone.", "Delete for good", key, remove
        )
        if fault := question.fault():
            st.markdown(f":orange[Students do not see this question yet: {fault[1]}.]")


def _number(question: Question, key: str, edit: Edit) -> None:
    def set_answer(typed: str) -> None:
        edit(lambda now: replace(now, answer=next(iter(possible_values(typed)), ())))

    def set_margin(typed: str) -> None:
        edit(lambda now: replace(now, margin=abs(next(iter(possible_values(typed)), 0))))

    answer, margin = question.answer, question.margin
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = "" if isinstance(answer, tuple) else f"{answer:.12g}"
        text_boxes.line("Answer", f"number {key}", shown, set_answer, width=160)
        text_boxes.line("Margin (±)", f"margin {key}", f"{margin:.12g}", set_margin, width=160)
        if not isinstance(answer, tuple):
            span = f"{answer - margin:.10g} to {answer + margin:.10g}" if margin else shown
            st.caption(f"Marked right: {span}")


def _word(question: Question, key: str, edit: Edit) -> None:
    def save(typed: str) -> None:
        edit(lambda now: replace(now, answer=_distinct(typed.split(","))))

    label = "Answer (separate several right words with commas)"
    text_boxes.line(label, f"word {key}", ", ".join(_right(question)), save)


def _options(question: Question, key: str, edit: Edit) -> None:
    def save(typed: str) -> None:
        edit(partial(with_options, options=_distinct(typed.splitlines())))

    def tick(option: str, is_right: bool) -> None:
        def edited(now: Question) -> Question:
            others = [each for each in _right(now) if each != option]
            kept = others if now.kind == "choices" or not is_right else []
            return replace(now, answer=(*kept, option) if is_right else tuple(kept))

        edit(edited)

    left, right = st.columns(2)
    with left:
        label = f"Options, one on each line (at most {MAX_OPTIONS})"
        text_boxes.area(label, f"options {key}", "\n".join(question.options), save)
    with right:
        st.caption(
            "Tick the right options." if question.kind == "choices" else "Tick the right one."
        )
        for option in question.options:
            is_right = option in _right(question)
            showing = url.showing(f"right {key} {option}", is_right, partial(tick, option))
            st.checkbox(safe(option), **showing)


def with_options(question: Question, options: tuple[str, ...]) -> Question:
    """Change the options. A right option that is reworded in place stays right."""
    old = question.options
    changed = [pair for pair in zip(old, options, strict=False) if pair[0] != pair[1]]
    reworded = dict(changed) if len(old) == len(options) and len(changed) == 1 else {}
    right = (reworded.get(option, option) for option in _right(question))
    return replace(question, options=options, answer=tuple(o for o in right if o in options))


def _right(question: Question) -> tuple[str, ...]:
    return question.answer if isinstance(question.answer, tuple) else ()


def _distinct(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, texts))))


def _remove(lesson_id: str, stop_id: str, question_id: str) -> None:
    def edited(stop: Stop) -> Stop:
        return replace(stop, questions=tuple(q for q in stop.questions if q.id != question_id))

    saved_lessons.change_stop(lesson_id, stop_id, edited)
