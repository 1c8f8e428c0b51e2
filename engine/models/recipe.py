"""The name of a run in storage and links, which lists every setting needed to train it again.

    4-flat-1/glove~dim-3~epochs-200~x_max-10~alpha-0.75~optimiser-adagrad~result-sum~seed-0

Every setting is spelt out, so that a name means the same when a default changes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace
from functools import cache, cached_property
from typing import Any, get_args, get_type_hints

from engine.counts.count_matrix import Counting
from engine.errors import InputError, SettingError, require_choice
from engine.limits import MAX_WINDOW
from engine.models.method import Method
from engine.models.registry import METHODS

_STOPPED = "~stopped-"


@dataclass(frozen=True)
class Recipe:
    counting: Counting
    settings: Method
    stopped: str = ""  # a run that was cut short cannot be made again, so it gets a random tag

    @cached_property
    def model(self) -> str:
        return spell_settings(self.settings) + (_STOPPED + self.stopped if self.stopped else "")

    @property
    def name(self) -> str:
        counts = spell_counting(self.counting) if self.settings.fits_counts else ""
        return f"{counts}/{self.model}"

    @property
    def values(self) -> dict[str, Any]:
        """Every setting that has an effect. `window` and `min_count` are always among them."""
        counting = asdict(self.counting) if self.settings.fits_counts else {}
        return asdict(self.settings) | counting

    def changed(self, **values: Any) -> "Recipe":
        """A copy with other `values`, whether they belong to the counting or to the method."""
        of_counting = vars(self.counting) if self.settings.fits_counts else {}
        counting = {name: values.pop(name) for name in of_counting if name in values}
        return Recipe(replace(self.counting, **counting), replace(self.settings, **values))

    @property
    def widest_window(self) -> int:
        return MAX_WINDOW if self.settings.fits_counts else self.settings.highest("window")


def spell_counting(counting: Counting) -> str:
    return f"{counting.window}-{counting.weighting}-{counting.min_count}"


def spell_settings(settings: Method) -> str:
    values = ((field.name, getattr(settings, field.name)) for field in fields(settings))
    parts = [f"{name}-{spell_value(value)}" for name, value in values if value is not None]
    return "~".join([settings.key, *parts])


def read_counting(text: str) -> Counting:
    with _reading("counting"):
        if text.count("-") != 2:
            raise InputError(
                f"It must give a window, a weighting and a minimum count, like 4-flat-1, "
                f"but is “{text}”."
            )
        window, weighting, least = text.split("-")
        return Counting(_read("window", window, int), weighting, _read("min_count", least, int))


def read_model(text: str, counting: Counting) -> Recipe:
    spelt, _, stopped = text.partition(_STOPPED)
    key, *parts = spelt.split("~")
    with _reading("model"):
        require_choice("method", key, tuple(METHODS))
        method, values = METHODS[key], {}
        kinds = _kinds(method)
        for name, _, value in (part.partition("-") for part in parts):
            if name not in kinds:
                raise InputError(f"{method.name} has no setting “{name}”.")
            values[name] = _read(name, value, kinds[name])
        return Recipe(counting, method(**values), stopped)


def read_name(name: str, otherwise: Counting) -> Recipe:
    """The recipe of a stored run. Skip-gram and fastText leave the counting as it is."""
    counting, _, model = name.partition("/")
    return read_model(model, read_counting(counting) if counting else otherwise)


def spell_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0")


@cache
def _kinds(method: type[Method]) -> dict[str, Any]:
    hints = get_type_hints(method)
    return {f.name: (get_args(hints[f.name]) or [hints[f.name]])[0] for f in fields(method)}


def _read(name: str, text: str, kind: Any) -> Any:
    if kind is bool:
        require_choice(name, text, ("on", "off"))
        return text == "on"
    try:
        return kind(text)
    except ValueError:
        number = "a whole number" if kind is int else "a number"
        raise SettingError(name, f"must be {number}, but is “{text}”") from None


@contextmanager
def _reading(part: str) -> Iterator[None]:
    introduction = f"The {part} in this link cannot be read."
    try:
        yield
    except SettingError as error:
        raise SettingError(error.name, error.problem, introduction) from None
    except InputError as error:
        raise InputError(f"{introduction} {error}") from None
