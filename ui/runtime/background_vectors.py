"""The background vectors that a model can build on: the built-in ones, and any uploads."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from engine.errors import InputError
from engine.models.borrowed import multilingual_download
from engine.models.borrowed.background import (
    BUILT_IN,
    EXTENDED,
    FROM_MULTILINGUAL,
    MULTILINGUAL,
    SHIPPED,
    Background,
    background_for,
    multilingual_background_helps,
)
from engine.models.method import Method
from engine.models.recipe import Recipe
from engine.models.vectors import Vectors
from engine.samples import samples
from engine.text.language import LANGUAGES
from engine.vocabulary import Vocabulary
from ui.runtime import shelf_notes
from ui.runtime.cache.cache_keys import Key
from ui.runtime.server_state import CACHE, library, visitor

_TITLES = {MULTILINGUAL: "Multilingual MiniLM", EXTENDED: "Wikipedia, extended by MiniLM"}


def choices(current: str) -> dict[str, str]:
    """Return titles by name: the built-in vectors, the visitor's, the shelf's and `current`."""
    sources = library().sources(visitor()) + shelf_notes.corpora()
    stored = [source.id for source in sources if source.kind == "vectors"]
    return {name: title(name) for name in (*BUILT_IN, *stored, current)}


def title(name: str) -> str:
    if name in _TITLES:
        return _TITLES[name]
    source = samples().get(name) or library().source(name)
    return source.title if source else "vectors that are gone"


def language_of(source: str) -> str:
    """An upload's language, as noted when it was read; "" for a sample, or if it is not known."""
    language = _details(source).get("language")
    return language if isinstance(language, str) and language in LANGUAGES else ""


def usual_for(source: str) -> str:
    """The built-in background that suits a source."""
    return background_for(language_of(source))


def borrows_by_default(source: str, tokens: int) -> bool:
    if multilingual_background_helps(language_of(source), tokens):
        return multilingual_download.is_downloaded()
    return bool(_details(source).get("borrows"))


def is_missing(settings: Method) -> bool:
    """Whether the settings need the multilingual background, and it has not been downloaded."""
    is_needed = settings.background_source in FROM_MULTILINGUAL
    return is_needed and not multilingual_download.is_downloaded()


def with_loader(recipe: Recipe) -> Recipe:
    """Give a recipe's background a loader that works in any thread, and never downloads."""
    settings = recipe.settings
    if settings.background_source in ("", SHIPPED):
        return recipe
    name = str(settings.background_source)
    load = FROM_MULTILINGUAL.get(name) or partial(_uploaded, name)
    return replace(recipe, settings=replace(settings, background=Background(name, load)))


def _details(source: str) -> dict[str, Any]:
    saved = library().source(source)
    return saved.details if saved and isinstance(saved.details, dict) else {}  # any JSON


def _uploaded(name: str, _words: Vocabulary) -> Vectors:
    source = library().source(name)
    if source is None or source.kind != "vectors":
        raise InputError(
            "The background of this model is gone: it was deleted, or lives on another server. "
            "Upload those vectors again, and choose them on Train."
        )
    return cast(Vectors, CACHE.value(Key("vectors", None, name), partial(library().load, name)))
