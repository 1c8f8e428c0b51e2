"""Runs every view of a lesson without a browser. This is the child process's program.

`AppTest` replaces Streamlit's global runtime, so it cannot run inside the app.
"""

import json
import pickle
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from streamlit.testing.v1 import AppTest

from engine.errors import InputError
from engine.storage.library_entries import is_upload
from ui.course.lessons.lesson_file import Lesson, Stop
from ui.course.publishing.recording import view_blocks, word_data
from ui.course.publishing.recording.disclosure import disclose
from ui.course.publishing.recording.recording_process import (
    PROGRESS,
    REQUEST,
    RESULT,
    Recording,
    content_name,
)
from ui.frame import url, view
from ui.frame.findings import Chart, PageRecord
from ui.frame.view import View
from ui.runtime import streamlit_internals, tasks, training_jobs
from ui.runtime.data_source import MissingData
from ui.runtime.server_state import LOCAL_VISITOR, library

_PATIENCE_SECONDS = 24 * 3600
_ONLY_IN_APP = "This stop continues in the GloVe Lab app, whose forms this site leaves out."
_OPENING_VALUE = "As at the start"
_MOST_NAMED_WORDS = 200  # from one view


class Recorder:
    def __init__(self) -> None:
        self.data: dict[str, Any] = {}
        self._views: list[tuple[View, dict[str, Any]]] = []  # each with the model in use
        self._named: dict[str, set[str]] = defaultdict(set)  # by source: words that a view shows

    def record(self, lesson: Lesson, report: Callable[[str, float], None]) -> Recording:
        stops, notices = {}, []
        for number, stop in enumerate(lesson.stops, 1):
            report(f"Stop {number} of {len(lesson.stops)}", 0.9 * (number - 1) / len(lesson.stops))
            name = f"Stop {number} (“{stop.title}”)"
            try:
                views = stops[stop.id] = self._stop(stop, lesson.address(stop))
            except InputError as error:
                raise InputError(f"{name}: {error}") from error
            if len(views) > 1 and len({entry["view"] for entry in views}) == 1:
                notices.append(f"{name} looks the same at every value of its control.")
            if self.data[views[0]["view"]]["blocks"] == [view_blocks.text_block(_ONLY_IN_APP)]:
                notices.append(f"{name} has no figure or table, so the site shows only its text.")
        report("Exporting the vectors and counts", 0.9)
        self._add_word_data()
        return Recording(stops, self.data, disclose(self._views, self.data), notices)

    def _stop(self, stop: Stop, address: Mapping[str, str]) -> list[dict[str, Any]]:
        """Return the stop's view at each value of its control. One is marked as the opening one."""
        opening = self._view(stop.page, address)
        name, values = (stop.control.parameter, stop.control.values) if stop.control else ("", ())
        views = [self._view(stop.page, {**address, name: value}, name) for value in values]
        same = next((entry for entry in views if entry["view"] == opening["view"]), None)
        (same or opening)["opens"] = True
        return views if same else [opening, *views]

    def _view(self, page: str, params: Mapping[str, str], varied: str = "") -> dict[str, Any]:
        app = _run(page, params)
        record, current = app.session_state.page_record, app.session_state.recorded_view
        blocks = view_blocks.blocks_of(record)
        if not _has_chart(record):  # such as a word that the text lacks
            blocks += [view_blocks.text_block(warning.value) for warning in app.main.warning]
        blocks = blocks or [view_blocks.text_block(_ONLY_IN_APP)]
        label = current.describe() if varied == "model" else _title(params.get(varied, ""))
        entry: dict[str, Any] = {
            "view": self._add({"blocks": blocks, "source": record.source}),
            "label": label or _OPENING_VALUE,
        }
        model = _model_in_use(record, current)
        self._views.append((model, entry))
        shown = json.dumps([list(params.values()), *map(_words_shown, blocks)], ensure_ascii=False)
        words = list(dict.fromkeys(re.findall(r"[^\W\d_]+", shown)))
        self._named[model.source].update(words[:_MOST_NAMED_WORDS])
        return entry

    def _add_word_data(self) -> None:
        names: dict[tuple[object, ...], str] = {}
        for model, entry in self._views:
            named = self._named[model.source]
            with suppress(InputError):  # a text too short to train on
                suggested = model.suggestions()
                named.update([suggested.word, *suggested.pair, *(suggested.analogy or ())])
                if (key := (model.source, model.run_name)) not in names:
                    names[key] = self._add(word_data.vectors_json(model.vectors(), named))
                entry |= {"vectors": names[key], "model": model.describe(), "word": suggested.word}
                entry |= {"pair": suggested.pair, "analogy": suggested.analogy}
            with suppress(InputError, MissingData):
                if (table := (model.source, model.selection_tag, model.counting)) not in names:
                    names[table] = self._add(
                        word_data.counts_json(model.counts(), named, self._add)
                    )
                entry["counts"] = names[table]

    def _add(self, value: Any) -> str:
        name = content_name(value)
        self.data[name] = value
        return name


def _run(page: str, params: Mapping[str, str]) -> AppTest:
    script = Path(__file__).with_name("recorded_page.py")
    app = AppTest.from_file(script, default_timeout=_PATIENCE_SECONDS)
    app.query_params.update(params)
    app.switch_page(str(url.page_file(page))).run()
    if "recorded_view" not in app.session_state and app.warning:
        raise InputError(app.warning[0].value.replace("\\", ""))
    if not app.exception and not _has_chart(app.session_state.page_record):
        # On a large text, the view's result waits behind a button. A download is left to the user.
        for button in app.main.button:
            if str(button.key).startswith("start ") and "Download" not in button.label:
                button.click().run()
                break
    if app.exception:
        raise RuntimeError(f"The page “{page}” failed.")  # Streamlit has logged the cause
    if app.error:
        raise InputError(f"its view could not be drawn. {app.error[0].value}")
    return app


def _has_chart(record: PageRecord) -> bool:
    return any(isinstance(shown, Chart) for shown in record.shown.values())


def _model_in_use(record: PageRecord, current: View) -> View:
    """A page may use another model than the address names, as Subwords uses fastText."""
    used = [call.args[0] for call in record.calls if call.function is training_jobs.result]
    used = [model for model in used if model.source == current.source]
    return current if current in used or not used else used[0]


def _words_shown(block: view_blocks.Block) -> object:
    return [block.get("title"), [row[0] for row in block.get("table", {}).get("rows", ()) if row]]


def _title(value: str) -> str:
    return view.of_source(value).title if is_upload(value) else value.removesuffix(".0")


def main(folder: Path) -> None:
    lesson, notes = pickle.loads((folder / REQUEST).read_bytes())
    for item in library().store.items.values():
        library().store.claim(item, LOCAL_VISITOR)
    for note in notes:
        library().notes.put(LOCAL_VISITOR, note.source, note.kind, note.key, note.value)
    streamlit_internals.skip_component_search()
    tasks.PATIENCE.update(dict.fromkeys(tasks.PATIENCE, _PATIENCE_SECONDS))

    def report(stage: str, share: float) -> None:
        with (folder / PROGRESS).open("a", encoding="utf-8") as file:
            print(json.dumps([stage, share]), file=file)

    result: Recording | InputError
    try:
        result = Recorder().record(lesson, report)
    except InputError as error:
        result = InputError(str(error))
    (folder / RESULT).write_bytes(pickle.dumps(result))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
