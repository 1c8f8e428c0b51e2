"""Plain-text titles for saved uploads and runs, including damaged ones."""

from contextlib import suppress

from engine.errors import InputError
from engine.models.recipe import read_name
from engine.samples import samples
from engine.storage.item_store import Item
from engine.storage.library import TITLE_CHARACTERS
from engine.storage.library_entries import is_upload, split_run_name
from ui.frame import view
from ui.runtime import training_jobs
from ui.runtime.selection_conditions import describe_all, read_conditions
from ui.runtime.server_state import library, visitor


def source(id: str) -> str:
    if id in samples():
        return samples()[id].title
    kept = library().store.find(id)
    return (
        kept.record.get("title", "An upload of unknown name")
        if kept
        else "A text that is no longer here"
    )


def run(source_id: str, name: str) -> str:
    tag, recipe_name = split_run_name(name)
    of_selection = f", {_selection(source_id, name)}" if tag else ""
    try:
        usual = view.of_source(source_id)
        recipe = read_name(recipe_name, usual.counting)
    except InputError:  # the source is damaged, or a workspace file held this name
        return name.partition("/")[2].replace("~", ", ")[: 2 * TITLE_CHARACTERS] or "A run"
    described = usual.using(recipe.settings, recipe.counting).describe()
    return (f"{described}, stopped" if recipe.stopped else described) + of_selection


def _selection(source_id: str, run_name: str) -> str:
    with suppress(InputError):
        if conditions := read_conditions(training_jobs.selection_of(source_id, run_name)):
            return f"where {describe_all(conditions)}"
    return "on a selection"


def item(saved: Item) -> str:
    if is_upload(saved.key):
        return source(saved.key)
    if not {"source_id", "name"} <= saved.record.keys():
        return "A run of unknown settings"
    address = saved.record["source_id"], saved.record["name"]
    return f"{library().run_title(*address, visitor()) or run(*address)}, on {source(address[0])}"
