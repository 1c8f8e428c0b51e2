"""A lesson as a static site: its files, and writing them to a folder or a zip."""

import hashlib
import io
import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from engine.errors import InputError
from engine.progress import SILENT, Progress
from engine.storage.library_entries import is_upload
from ui.course.lessons.lesson_file import Lesson, Question, Stop
from ui.course.publishing import site_scripts
from ui.course.publishing.recording.disclosure import Disclosure
from ui.course.publishing.recording.recording_process import record, sources_of
from ui.frame.report.html_report import markdown_renderer
from ui.runtime import home_folder
from ui.runtime.server_state import LOCAL_VISITOR

MANIFEST = "glovelab-site.json"  # the files that an export wrote, each with its checksum
_SCRIPTS = ("lesson.js", "results.js", "site.js")
_LESSON_SCRIPTS = ("marking", "word_lookup", "word_tools", "question_form", "lesson_page")
_OWN_NAME = re.compile(r"index\.html|(lesson|results|site|data/(plotly|[0-9a-f]{12}))\.js")


@dataclass(frozen=True, eq=False)
class Site:
    files: dict[str, bytes]  # by relative path
    disclosures: list[Disclosure]
    notices: list[str]  # for the author

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))


def export_site(
    lesson: Lesson,
    folder: Path,
    progress: Progress = SILENT,
    owner: str = LOCAL_VISITOR,
    home: Path | None = None,
) -> Site:
    """Write the site. Only unchanged files of an earlier export are replaced or removed."""
    _replaceable(folder, ["index.html", *_SCRIPTS])  # before the slow part
    site = build_site(lesson, owner, home, progress)
    write_folder(site.files, folder)
    return site


def build_site(
    lesson: Lesson,
    owner: str = LOCAL_VISITOR,
    home: Path | None = None,
    progress: Progress = SILENT,
) -> Site:
    """`owner` is the visitor whose runs, word lists and names the views use."""
    lesson = lesson.for_students()
    if not lesson.stops:
        raise InputError("The lesson has no stops yet.")
    recording = record(lesson, home or home_folder.path(), owner, progress)
    stops = [_stop_json(stop, recording.stops[stop.id]) for stop in lesson.stops]
    outline = {"id": lesson.id, "title": lesson.title, "language": lesson.language, "stops": stops}
    tags = "".join(f'<script defer src="{name}"></script>' for name in _SCRIPTS)
    texts = {
        f"data/{name}.js": site_scripts.data_script(name, value)
        for name, value in recording.data.items()
    }
    if site_scripts.needs_plotly(recording.data.values()):
        texts["data/plotly.js"] = site_scripts.plotly_script()
    texts |= {
        "lesson.js": f"window.lessonOutline = {site_scripts.as_json(outline)};\n",
        "results.js": site_scripts.asset("results_file.js"),
        "site.js": site_scripts.bundle(*_LESSON_SCRIPTS),
        "index.html": site_scripts.page(lesson.title, lesson.language, "'self' file:", tags),
    }
    # Whoever knows an upload's id can open it, and an author may have pasted a link to one.
    for upload in filter(is_upload, sources_of(lesson)):
        texts = {name: text.replace(upload, "") for name, text in texts.items()}
    files = {name: text.encode() for name, text in texts.items()}
    return Site(files, recording.disclosures, recording.notices)


def write_folder(files: Mapping[str, bytes], folder: Path) -> None:
    earlier = _replaceable(folder, files)
    checksums = {name: [_checksum(content)] for name, content in files.items()}
    try:
        (folder / "data").mkdir(parents=True, exist_ok=True)
        # The manifest lists both versions at first, so that an interrupted export can be repeated.
        both = {
            name: earlier.get(name, []) + checksums.get(name, []) for name in earlier | checksums
        }
        (folder / MANIFEST).write_text(json.dumps(both))
        for name, content in files.items():
            (folder / name).write_bytes(content)
        for name in earlier.keys() - files.keys():
            (folder / name).unlink()
        (folder / MANIFEST).write_text(json.dumps(checksums))
    except OSError as error:
        raise InputError(f"The lesson cannot be written to {folder}: {error.strerror}.") from error


def as_zip(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _replaceable(folder: Path, wanted: Iterable[str]) -> dict[str, list[str]]:
    """Return an earlier export's unchanged files. Raise if another file has a wanted name."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the lesson.")
    own = {}
    try:
        listed = (
            json.loads((folder / MANIFEST).read_bytes()) if (folder / MANIFEST).exists() else {}
        )
        for name, checksums in listed.items():
            is_there = _OWN_NAME.fullmatch(name) and (folder / name).is_file()
            if is_there and _checksum((folder / name).read_bytes()) in checksums:
                own[name] = checksums
    except (OSError, ValueError, AttributeError, TypeError):
        wanted = [MANIFEST]
    for name in wanted:
        if name not in own and os.path.lexists(folder / name):
            raise InputError(
                f"{folder / name} was not written by GloVe Lab, or has been changed since. "
                "Move it away, or choose another folder."
            )
    return own


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _stop_json(stop: Stop, views: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "id": stop.id,
        "title": stop.title,
        "html": _html(stop.text),
        "control": stop.control.label if stop.control else None,
        "views": views,
        "questions": [question_json(question) for question in stop.questions],
    }


def question_json(question: Question) -> dict[str, Any]:
    texts = {name: _html(getattr(question, name)) for name in ("prompt", "hint", "explanation")}
    options = [[option, _html(option)] for option in question.options]
    facts = {name: getattr(question, name) for name in ("id", "kind", "answer", "margin")}
    return facts | texts | {"options": options}


def _html(markdown: str) -> str:
    return markdown_renderer().enable("link").render(markdown)
