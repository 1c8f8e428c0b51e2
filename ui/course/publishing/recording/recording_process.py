"""Records a lesson in a child process, whose home folder has only what the lesson needs."""

import hashlib
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.progress import Progress
from engine.storage.item_store import digest
from engine.storage.notes import Note, Notes
from ui.course.lessons.lesson_file import Lesson
from ui.course.publishing.recording.disclosure import Disclosure
from ui.frame import saved_word_lists
from ui.runtime import shelf_notes
from ui.runtime.launch import APP

REQUEST, PROGRESS, RESULT = "request.pickle", "progress.jsonl", "result.pickle"
_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Recording:
    stops: dict[str, list[dict[str, Any]]]  # by id, an entry for each view, with names in `data`
    data: dict[str, Any]  # views, vectors and counts
    disclosures: list[Disclosure]
    notices: list[str]


def content_name(value: Any) -> str:
    """Name data by its content, so that it is stored once and a cached copy is never stale."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def sources_of(lesson: Lesson) -> set[str]:
    """Return the samples and uploads that a lesson names, also inside a model's name."""
    values = [value for stop in lesson.stops for value in stop.params.values()]
    values += [value for stop in lesson.stops if stop.control for value in stop.control.values]
    return {stop.corpus for stop in lesson.stops} | set(
        re.findall("[0-9a-f]{32}", " ".join(values))
    )


def notes_used(lesson: Lesson, notes: Notes, owner: str) -> list[Note]:
    """Return the word lists, and the owner's edits to the lesson's corpora, such as sense names."""
    sources = sources_of(lesson)
    return [
        note
        for note in (*notes.of(shelf_notes.OWNER), *notes.of(owner))
        if note.kind == saved_word_lists.KIND or note.source in sources
    ]


def record(lesson: Lesson, home: Path, owner: str, progress: Progress) -> Recording:
    """`owner`'s runs, word lists and names in `home` are used. Nothing there is changed."""
    sources = sources_of(lesson)
    notes = notes_used(lesson, Notes(home / "notes"), owner)
    with tempfile.TemporaryDirectory(prefix="glovelab-lesson-") as scratch:
        folder = Path(scratch)
        _copy_items(home / "items", folder / "home" / "items", sources, owner)
        (folder / REQUEST).write_bytes(pickle.dumps((lesson, notes)))
        (folder / PROGRESS).write_text('["Starting", 0]\n')
        _run_child(folder, progress)
        result = pickle.loads((folder / RESULT).read_bytes())
    if isinstance(result, InputError):
        raise result
    return result


def _copy_items(items: Path, target: Path, sources: set[str], owner: str) -> None:
    """Copy uploads, without their original files, and the owner's runs.

    This reads the folders directly, because only the process that locked a home may open its
    library.
    """
    for item in items.glob("*"):
        with suppress(FileNotFoundError, NotADirectoryError):  # deleted meanwhile, or no item
            if item.name in sources or _is_run_on(item, sources, owner):
                shutil.copytree(item, target / item.name, ignore=shutil.ignore_patterns("files"))


def _is_run_on(item: Path, sources: set[str], owner: str) -> bool:
    label = (item / "label.json").read_text("utf-8", "replace")
    is_owned = (item / "owners" / digest(owner)).exists()
    return item.name.startswith("run-") and is_owned and any(f'"{s}"' in label for s in sources)


def _run_child(folder: Path, progress: Progress) -> None:
    kept = {n: v for n, v in os.environ.items() if not n.startswith(("GLOVELAB_", "STREAMLIT_"))}
    environment = kept | {
        "GLOVELAB_HOME": str(folder / "home"),
        "PYTHONPATH": os.pathsep.join(str(Path(entry).resolve()) for entry in sys.path),
    }
    command = [sys.executable, "-P", "-m", f"{__package__}.view_recorder", str(folder)]
    with (folder / "log").open("w+", errors="replace") as log:
        # Streamlit reads its settings from the working folder.
        child = subprocess.Popen(command, cwd=APP.parent, env=environment, stdout=log, stderr=log)
        try:
            while child.poll() is None:
                finished_lines = (folder / PROGRESS).read_text("utf-8").split("\n")[:-1]
                progress.step(*json.loads(finished_lines[-1]))
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_POLL_SECONDS)
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            log.seek(0)
            raise RuntimeError(f"The lesson could not be recorded.\n{log.read()[-3000:]}")
