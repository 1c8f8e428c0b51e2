"""The background vectors that a model can build on: the bundled ones, and any uploads."""

from dataclasses import replace
from functools import partial
from typing import cast

from engine.errors import InputError
from engine.models.borrowed.background import SHIPPED, Background
from engine.models.recipe import Recipe
from engine.models.vectors import Vectors
from engine.samples import samples
from ui.runtime.cache.cache_keys import Key
from ui.runtime.server_state import CACHE, library, visitor


def choices(current: str) -> dict[str, str]:
    """Return titles by name: the bundled vectors, the visitor's own, and the `current` ones."""
    own = [source.id for source in library().sources(visitor()) if source.kind == "vectors"]
    return {name: title(name) for name in (SHIPPED, *own, current)}


def title(name: str) -> str:
    source = samples().get(name) or library().source(name)
    return source.title if source else "vectors that are gone"


def with_loader(recipe: Recipe) -> Recipe:
    """Give a recipe that names an uploaded background a loader that works in any thread."""
    settings = recipe.settings
    if settings.background_source in ("", SHIPPED):
        return recipe
    name = str(settings.background_source)
    background = Background(name, partial(_uploaded, name))
    return replace(recipe, settings=replace(settings, background=background))


def _uploaded(name: str) -> Vectors:
    source = library().source(name)
    if source is None or source.kind != "vectors":
        raise InputError(
            "The background of this model is gone: it was deleted, or lives on another server. "
            "Upload those vectors again, and choose them on Train."
        )
    return cast(Vectors, CACHE.value(Key("vectors", None, name), partial(library().load, name)))
