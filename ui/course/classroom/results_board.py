"""The host's view of the class. It is meant to be projected, so it shows no name."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from ui.course.classroom import answer_tally, class_controls, free_text, join_address
from ui.course.classroom.answer_tally import Mistake, Tally
from ui.course.classroom.light_lesson import class_site
from ui.course.exercises import roster, topics
from ui.course.exercises.roster import Student
from ui.course.exercises.topics import TITLES
from ui.course.lessons import course_shelf
from ui.frame import escaping, url
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import access_control
from ui.widgets import confirmation

_REFRESH_SECONDS = 3
_ADDRESS_CHARACTERS = 300
_MISTAKES = "Commonest wrong answers"
_MISTAKES_SHOWN = 3
_ANSWER_CHARACTERS, _LINE_CHARACTERS = 55, 85
_ROW_PIXELS = 33
_EVERY = "-"  # in the choosers of a version and of an exercise


def joining(_current: View) -> None:
    offered = join_address.offered(st.context.url or "")
    chosen = join_address.completed(st.session_state.get("class address") or offered[0])
    code, words = st.columns([4, 5], gap="medium")
    code.image(
        join_address.qr_code(join_address.with_join_code(chosen[:_ADDRESS_CHARACTERS])), width=440
    )
    with words:
        st.markdown("Scan the code, or open this address on the same network:")
        st.title(escaping.word(chosen), anchor=False)
        if join_code := access_control.join_code():
            st.title(f"Join code: `{join_code[:4]} {join_code[4:]}`", anchor=False)
        _joined()
        if not join_address.reaches_others(chosen):
            st.info("This address works on this machine alone. Type the one that students reach.")
        st.selectbox("Another address", offered, key="class address", accept_new_options=True)
        with st.container(horizontal=True):
            class_controls.new_class_button()
            if join_code:
                confirmation.confirm_button(
                    "Change the join code",
                    "Everyone must enter the new code when they next load a page. They keep "
                    "their work.",
                    "Change it",
                    "join code",
                    access_control.change_join_code,
                )


@st.fragment(run_every=_REFRESH_SECONDS)
def _joined() -> None:
    st.subheader(f"{roster.size():,} joined", anchor=False)
    _state_of_light_lesson()


def _state_of_light_lesson() -> None:
    export = class_site.current() or (class_site.is_stored() and class_site.prepare())
    if not export:
        title = escaping.md(course_shelf.class_lesson().title)
        st.markdown(
            f"The lesson “{title}” is not prepared for phones yet. That can take a minute or two."
        )
        st.caption("To teach another lesson, choose it on the Lessons page, under Course shelf.")
        st.button("Prepare it now", "prepare", on_click=_prepare)
    elif export.error:
        st.warning(f"The lesson could not be prepared for phones. {escaping.md(export.error)}")
        st.button("Try again", "prepare", on_click=_prepare)
    elif export.files:
        st.caption(f"The lesson “{escaping.md(export.lesson.title)}” is ready for phones.")
    else:
        st.progress(min(1.0, export.share), "Preparing the lesson for phones")


def _prepare() -> None:
    if class_site.prepare().error:
        class_site.prepare(again=True)


def answers(_current: View) -> None:
    class_controls.csv_button()
    _live_answers()


@st.fragment(run_every=_REFRESH_SECONDS)
def _live_answers() -> None:
    with guard():
        students = roster.students()
        seeds = answer_tally.seeds(students)
        if damaged := [str(n) for n, student in enumerate(students, 1) if student.unreadable]:
            st.warning(
                "Some results are damaged on the disk, and are not counted. The CSV marks them "
                f"“{answer_tally.UNREADABLE}”, under these student numbers: {', '.join(damaged)}."
            )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{len(students):,} joined**", width="content")
            name = _choose("Exercise", "results", {_EVERY: "All exercises"} | TITLES)
            versions = {
                f"seed {seed}": f"Version {free_text.version_name(seed, seeds)}" for seed in seeds
            }
            version = _choose("Version", "version", {_EVERY: "All versions"} | versions)
        seed = None if version == _EVERY else version.removeprefix("seed ")
        if name == _EVERY:
            _all_exercises(students, seed, seeds if seed is None and len(seeds) > 1 else [])
        else:
            _one_exercise(students, name, seed or next(iter(seeds), topics.FIRST_SEED))


def _choose(label: str, name: str, labels: dict[str, str]) -> str:
    return url.choice(label, name, labels, st.selectbox, label_visibility="collapsed", width=240)


def _all_exercises(students: Sequence[Student], seed: str | None, versions: list[str]) -> None:
    found = {name: answer_tally.tally(students, name, seed) for name in TITLES}
    table = pd.DataFrame(
        (TITLES[name], counted.right, counted.tried, _mistakes(name, counted, versions))
        for name, counted in found.items()
    ).set_axis(["Exercise", "Right", "Tried", _MISTAKES], axis=1)
    bar = st.column_config.ProgressColumn(
        format="%d", min_value=0, max_value=max(1, len(students)), color="green", width=130
    )
    st.dataframe(
        table,
        hide_index=True,
        column_config={
            "Exercise": st.column_config.Column(width=130),
            "Right": bar,
            "Tried": st.column_config.Column(width=50),
            _MISTAKES: st.column_config.Column(width=560),
        },
        row_height=_ROW_PIXELS,
        height="content",
        alt="results of the class",
    )


def _mistakes(name: str, counted: Tally, versions: list[str]) -> str:
    """List as many common mistakes as fit on one line. Several `versions` are told apart."""
    entries = []
    projected = [entry for entry in counted.mistakes if _may_project(name, entry[0])]
    for (seed, part, answer), count in projected[:_MISTAKES_SHOWN]:
        if len(answer) > _ANSWER_CHARACTERS:
            answer = answer[:_ANSWER_CHARACTERS].rstrip() + "…"
        places = [f"part {part + 1}"] if len(topics.exercise(name, seed).parts) > 1 else []
        if versions:
            places.append(f"version {free_text.version_name(seed, versions)}")
        entries.append(f"{count} × “{answer}”" + (f" ({', '.join(places)})" if places else ""))
    while len(entries) > 1 and len("  ·  ".join(entries)) > _LINE_CHARACTERS:
        entries.pop()
    if held := len(counted.mistakes) - len(projected):
        entries.append(f"{held:,} not shown")
    return "  ·  ".join(entries)


def _may_project(name: str, made: Mistake) -> bool:
    part = topics.exercise(name, made.seed).parts[made.part]
    return free_text.may_project(part, name, made.answer)


def _one_exercise(students: Sequence[Student], name: str, seed: str) -> None:
    exercise, counted = topics.exercise(name, seed), answer_tally.tally(students, name, seed)
    version = escaping.md(free_text.version_name(seed, answer_tally.seeds(students)))
    st.subheader(
        f"Right: {counted.right:,} of the {counted.tried:,} who tried version {version}",
        anchor=False,
    )
    st.markdown(exercise.prompt)
    for number, part in enumerate(exercise.parts):
        wrong = [(made.answer, count) for made, count in counted.mistakes if made.part == number]
        ask, given = st.columns(2)
        ask.markdown(f"**Part {number + 1}.** {part.ask}")
        given.markdown(free_text.as_lines(part, name, wrong, _MISTAKES_SHOWN) or "No wrong answer.")
