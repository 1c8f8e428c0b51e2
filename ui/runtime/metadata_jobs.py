"""Changing the columns of a stored corpus, without reading its files again."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from engine.errors import InputError
from engine.progress import Progress
from engine.samples import samples
from engine.text.corpus import Corpus
from engine.text.metadata.added_columns import with_metadata
from engine.text.metadata_options import Columns
from engine.text.reading_options import Reading
from ui.runtime.cache.cache_keys import Key
from ui.runtime.import_jobs import Origin, Upload, origin_of, write_to
from ui.runtime.isolation.parsers import read_columns
from ui.runtime.server_state import CACHE, JOBS, library

_PIN = "finding"  # a kind of note that is listed for all sources together, so a copy would double


def saved_reading(source: str, owner: str | None) -> Reading:
    """The options of any text, even one without files. Only its owner gets the tables' cells."""
    if source in samples():
        return Reading(boundary="line")
    if saved := library().source(source):
        with suppress(KeyError, TypeError, AttributeError, InputError):  # details are any JSON
            reading = Reading.from_json(saved.details["reading"])
            return reading if owner and library().owns(source, owner) else reading.without_cells()
    return Reading()


def read_table(upload: Upload, *, progress: Progress) -> Columns:
    name, content = upload
    with library().store.scratch() as folder:
        return read_columns([(name, write_to(content, folder / "0"))], None, progress=progress)


def change_metadata(
    source: str, corpus: Corpus, reading: Reading, owner: str, progress: Progress
) -> str:
    """Return the id of the changed corpus: the same for one's own, and otherwise a copy's."""
    progress.step("Changing the columns", 0)
    changed, _ = with_metadata(corpus, reading)
    if reading.label_columns:  # without those that have just been removed
        labels = tuple(name for name in reading.label_columns if name in changed.metadata)
        reading = replace(reading, label_columns=labels or None)
        changed = replace(changed, label_columns=labels or None)
    progress.step("Saving", 0.3)
    if not library().owns(source, owner):
        return _copy(source, changed, reading, owner)
    library().replace_corpus(
        source, changed, _details(source) | {"reading": asdict(reading)}, owner
    )
    key = Key("corpus", None, source)
    JOBS.forget(key.__eq__)
    CACHE.forget(key.__eq__)
    return source


def _copy(source: str, corpus: Corpus, reading: Reading, owner: str) -> str:
    """The tokens are the same, so the owner's runs and notes hold for the copy too."""
    saved = library().source(source)
    title = f"{saved.title if saved else samples()[source].title} (my columns)"
    origin = replace(origin_of(source) or Origin(title), title=title, reading=reading)
    details = _details(source) | asdict(origin)
    made = library().add(corpus, title, owner, details, read_from=source).id
    for note in library().notes.of(owner):
        if note.source == source and note.kind != _PIN:
            library().put_note(owner, made, note.kind, note.key, note.value)
    for stored in library().runs(owner, source):
        with suppress(InputError):  # a damaged run, or one that does not fit, stays with the source
            if run := library().load_run(source, stored.name):
                library().save_run(made, stored.name, run, owner)
    return made


def _details(source: str) -> dict[str, Any]:
    saved = library().source(source)
    return saved.details if saved and isinstance(saved.details, dict) else {}
