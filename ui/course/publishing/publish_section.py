"""The editor's section that prepares a lesson's site, says what it holds, and offers it."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from engine.limits import size_in_words
from engine.storage.library_entries import is_upload
from ui.course.lessons.lesson_file import Lesson
from ui.course.publishing.lesson_site import as_zip, build_site
from ui.course.publishing.recording.disclosure import Disclosure
from ui.course.publishing.recording.recording_process import notes_used, sources_of
from ui.course.publishing.scorm_package import scorm_files
from ui.frame import escaping, view
from ui.runtime import shelf_notes, tasks
from ui.runtime.cache.cache_keys import key_of
from ui.runtime.server_state import library, visitor
from ui.widgets import tables


def draw(lesson: Lesson) -> None:
    st.markdown(
        "A published lesson is a small website. Students need only a link, and nothing runs on "
        "your computer. Its questions are for practice, since the answers are in the page."
    )
    if not shelf_notes.may_change():
        st.info("In a class, only the host can publish. Send your lesson to them as a file.")
        return
    if not lesson.stops:
        st.info("This lesson has no stops yet.")
        return
    titles = [view.of_source(each).title for each in sorted(filter(is_upload, sources_of(lesson)))]
    key = key_of(
        build_site, lesson, visitor(), titles, notes_used(lesson, library().notes, visitor())
    )
    if not tasks.is_started(key):
        place = st.empty()
        if not place.button("Prepare the site", type="primary"):
            return
        place.empty()
        tasks.resume(key)
    build = partial(build_site, lesson, visitor(), None)
    site = tasks.result(key, "Preparing the site", build, "long")
    for notice in site.notices:
        st.warning(escaping.md(notice))
    st.subheader("What will others be able to read?", anchor=False)
    if not site.disclosures:
        st.markdown("Your stops and questions. The lesson uses no text that you uploaded.")
    for number, disclosure in enumerate(site.disclosures):
        _disclose(disclosure, number)
    st.subheader(f"Download it ({size_in_words(site.size)} unpacked)", anchor=False)
    name = f"lesson-{lesson.id}"
    style: dict[str, Any] = {
        "mime": "application/zip",
        "on_click": "ignore",
        "icon": ":material/download:",
    }
    website, package = st.columns(2)
    website.download_button("Website (zip)", partial(as_zip, site.files), f"{name}.zip", **style)
    website.caption(
        "Unpack it and open `index.html`, or put the folder on any web host. Students hand in a "
        "results file, which you drop on the Host page."
    )
    package.download_button(
        "SCORM 1.2 package", lambda: as_zip(scorm_files(lesson, site)), f"{name}-scorm.zip", **style
    )
    package.caption("Upload it to Moodle, Canvas or another course site, which gets the scores.")


def _disclose(disclosure: Disclosure, number: int) -> None:
    st.markdown(escaping.md(disclosure.summary))
    lists = {
        "Passages": disclosure.passages,
        "Document names": disclosure.document_names,
        "Words": disclosure.words,
    }
    for label, entries in lists.items():
        if entries:
            with st.expander(f"{label} ({len(entries):,})", expanded=label == "Passages"):
                tables.show(
                    pd.DataFrame({label: entries}), f"published-{label.lower()}-{number}", rows=5
                )
