"""How a run is named, in URLs and on disk: by all that is needed to train it again.

    4-flat-1/glove~dim-3~epochs-200~x_max-10~alpha-0.75~optimiser-adagrad~result-sum~seed-0

Every setting is spelt out, so that a link means the same when a default changes.
"""

from dataclasses import asdict, dataclass, fields
from typing import Any, get_args, get_type_hints

from engine.counts.table import Counting
from engine.errors import InputError
from engine.models.defaults import Settings
from engine.models.glove.method import GloVe
from engine.models.ppmi_svd.method import PpmiSvd
from engine.models.skipgram.method import FastText, SkipGram
from engine.models.small_glove.method import SmallTextGloVe

METHODS: dict[str, type[Settings]] = {
    "small-glove": SmallTextGloVe,
    "glove": GloVe,
    "skipgram": SkipGram,
    "fasttext": FastText,
    "ppmi-svd": PpmiSvd,
}
_STOPPED = "~stopped-"


@dataclass(frozen=True)
class Recipe:
    counting: Counting
    settings: Settings
    stopped: str = ""  # a run that was cut short cannot be made again, so it gets a random tag

    @property
    def fits_counts(self) -> bool:
        return not isinstance(self.settings, SkipGram | FastText)

    @property
    def model(self) -> str:
        return spell_settings(self.settings) + (_STOPPED + self.stopped if self.stopped else "")

    @property
    def name(self) -> str:
        return f"{spell_counting(self.counting) if self.fits_counts else ''}/{self.model}"

    def params(self) -> dict[str, str]:
        """The URL parameters that select this run."""
        return {"counts": spell_counting(self.counting), "model": self.model}

    def describe(self, usual: "Recipe") -> str:
        """The method and its dimension, and whatever else differs from the usual recipe."""
        mine, others = asdict(self.settings), asdict(usual.settings)
        if self.fits_counts:
            mine, others = mine | asdict(self.counting), others | asdict(usual.counting)
        changes = [
            f"{name.replace('_', ' ')} {_spell(value)}"
            for name, value in mine.items()
            if name == "dim" or value != others.get(name)
        ]
        return ", ".join([self.settings.name, *changes, *["stopped"] * bool(self.stopped)])


def spell_counting(counting: Counting) -> str:
    return f"{counting.window}-{counting.weighting}-{counting.min_count}"


def spell_settings(settings: Settings) -> str:
    parts = [f"{name}-{_spell(v)}" for name, v in asdict(settings).items() if v is not None]
    return "~".join([method_key(type(settings)), *parts])


def method_key(method: type[Settings]) -> str:
    return next(key for key, known in METHODS.items() if known is method)


def read_counting(text: str) -> Counting:
    try:
        window, weighting, min_count = text.split("-")
        return Counting(int(window), weighting, int(min_count))
    except ValueError as error:
        raise _bad_link("counts", text, error) from None


def read_model(text: str, counting: Counting) -> Recipe:
    spelt, _, stopped = text.partition(_STOPPED)
    key, *parts = spelt.split("~")
    try:
        method = METHODS[key]
        hints = get_type_hints(method)
        kinds = {f.name: (get_args(hints[f.name]) or [hints[f.name]])[0] for f in fields(method)}
        values = {n: _read(v, kinds[n]) for n, v in (part.split("-", 1) for part in parts)}
        return Recipe(counting, method(**values), stopped)
    except (KeyError, ValueError) as error:
        raise _bad_link("model", text, error) from None


def read_name(name: str, otherwise: Counting) -> Recipe:
    """The recipe of a stored run. Skip-gram and fastText leave the counting as it is."""
    counting, _, model = name.partition("/")
    return read_model(model, read_counting(counting) if counting else otherwise)


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0")


def _read(text: str, kind: Any) -> Any:
    return {"on": True, "off": False}[text] if kind is bool else kind(text)


def _bad_link(name: str, text: str, error: Exception) -> InputError:
    reason = f" {error}" if isinstance(error, InputError) else ""
    return InputError(f"This link's {name} setting, “{text}”, cannot be read.{reason}")
