"""The exported site of the class's lesson: made in the background, and kept between starts."""

import gzip
import hashlib
import json
import logging
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode
from zipfile import BadZipFile, ZipFile

from engine.errors import InputError, Stopped
from engine.progress import Progress
from engine.storage.library_entries import is_upload
from engine.storage.zip_container import replacing
from ui.course.lessons import course_shelf
from ui.course.lessons.lesson_file import Lesson, to_toml
from ui.frame import url
from ui.runtime import home_folder, shelf_notes
from ui.runtime.home_folder import CLASS_LESSON
from ui.runtime.server_state import library
from ui.runtime.version import __version__


class File(NamedTuple):
    gzipped: bytes
    etag: str


class Export:
    """One lesson's site. A thread loads or exports it, and then sets `files` or `error`."""

    def __init__(self, lesson: Lesson, earlier: "Export | None") -> None:
        self.lesson, self.share, self.error = lesson, 0.0, ""
        self.files: dict[str, File] = {}
        self.is_loading = True  # from the disk, which takes only a moment
        self.has_lost_text = _has_lost_text(lesson)
        # Students who are in the middle of the lesson go on with it while an edit is exported.
        self.earlier: Export | None = earlier and (earlier if earlier.files else earlier.earlier)
        if self.earlier:
            self.earlier.earlier = None
        self.progress = Progress(lambda _stage, share: setattr(self, "share", share))
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def find(self, name: str) -> File | None:
        if name in self.files or not self.earlier:
            return self.files.get(name)
        is_usable = self.earlier.lesson.id == self.lesson.id or name.startswith("data/")
        return self.earlier.files.get(name) if is_usable else None

    def _run(self) -> None:
        try:
            if self.has_lost_text:
                self.earlier = None
                (home_folder.path() / CLASS_LESSON).unlink(missing_ok=True)
                raise InputError("One of its corpora has been deleted.")
            if not (files := _load(_key(self.lesson))):
                self.is_loading = False
                files = _export(self.lesson, self.progress)
            files["results.js"] = _compress(_results_script(self.lesson))
            self.files = {
                name: File(content, f'W/"{hashlib.sha256(content).hexdigest()[:16]}"')
                for name, content in files.items()
            }
        except Stopped:
            pass
        except InputError as error:
            self.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("The class's lesson could not be exported")
            self.error = "The export failed. The terminal has the details."
        finally:
            self.is_loading = False


_current: Export | None = None
_changing = threading.Lock()


def current() -> Export | None:
    """Return the export of the class's lesson, or None if nobody has asked for one yet."""
    return _current and prepare()


def prepare(again: bool = False) -> Export:
    """Return the export of the class's lesson, starting it if there is none."""
    global _current
    with _changing:
        lesson = course_shelf.class_lesson()
        wanted = lesson, _has_lost_text(lesson)
        if again or _current is None or (_current.lesson, _current.has_lost_text) != wanted:
            if _current:
                _current.progress.stop.set()
            _current = Export(lesson, _current)
        return _current


def close() -> None:
    """Stop a running export, so that its process does not outlive the app."""
    global _current
    with _changing:
        if _current:
            _current.progress.stop.set()
            _current.thread.join(5)
        _current = None


def is_stored() -> bool:
    with suppress(OSError, BadZipFile), ZipFile(home_folder.path() / CLASS_LESSON) as archive:
        return archive.comment == _key(course_shelf.class_lesson())
    return False


def store(lesson: Lesson, files: dict[str, bytes]) -> dict[str, bytes]:
    """Compress a site's files and keep them. If the disk is full, they are served all the same."""
    compressed = {name: _compress(content) for name, content in files.items()}
    path = home_folder.path() / CLASS_LESSON
    with suppress(InputError), replacing(path) as file, ZipFile(file, "w") as archive:
        archive.comment = _key(lesson)
        for name, content in compressed.items():
            archive.writestr(name, content)
    return compressed


def _has_lost_text(lesson: Lesson) -> bool:
    """The site quotes its corpora, so it must go when one of them is deleted."""
    return any(is_upload(s.corpus) and not library().source(s.corpus) for s in lesson.stops)


def _load(key: bytes) -> dict[str, bytes]:
    with suppress(OSError, BadZipFile), ZipFile(home_folder.path() / CLASS_LESSON) as archive:
        if archive.comment == key:
            return {name: archive.read(name) for name in archive.namelist()}
    return {}


def _export(lesson: Lesson, progress: Progress) -> dict[str, bytes]:
    from ui.course.publishing.lesson_site import build_site  # here, to keep starting quick

    site = build_site(lesson, shelf_notes.OWNER, progress=progress)
    progress.step("Compressing", 1)
    return store(lesson, site.files)


def _key(lesson: Lesson) -> bytes:
    return hashlib.sha256(_exporter_version() + to_toml(lesson).encode()).hexdigest().encode()


@cache
def _exporter_version() -> bytes:
    """A checkout can change without a new version number, so the exporter's source counts too."""
    paths = sorted((Path(__file__).parents[2] / "publishing").rglob("*"))
    sources = [path.read_bytes() for path in paths if path.suffix in (".py", ".js", ".css")]
    return hashlib.sha256(b"".join([__version__.encode(), *sources])).digest()


def _compress(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _results_script(lesson: Lesson) -> bytes:
    views = {
        stop.id: f"{url.path(stop.page)}?{urlencode(lesson.address(stop))}" for stop in lesson.stops
    }
    source = Path(__file__).with_name("live_results.js").read_text("utf-8")
    return f"((fullViews) => {{\n{source}}})({json.dumps(views)});\n".encode()
