"""Names of models that fit the sidebar's chooser and still tell runs apart."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ui.frame.unique_labels import ROOM

_SHORT = {"GloVe for small texts": "Small GloVe", "GloVe with a background": "Borrowing GloVe"}
_NUMBER_ROOM = len(" (2)")


def short_names(models: Mapping[str, tuple[str, Sequence[str]]]) -> dict[str, str]:
    """Name each model, given its method's name and its settings that are not the usual ones.

    If they do not all fit, those that the fewest other runs share are named, and "+2" counts the
    rest. Names that are still equal are numbered from the last, which is the oldest.
    """
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for method, settings in models.values():
        uses[method].update(settings)
    rarest_first = {
        key: (method, sorted(settings, key=uses[method].__getitem__))
        for key, (method, settings) in models.items()
    }
    names = {key: _fitted(*model, ROOM) for key, model in rarest_first.items()}
    shared, seen = Counter(names.values()), Counter[str]()
    for key in reversed(names):
        if shared[names[key]] > 1:
            name = _fitted(*rarest_first[key], ROOM - _NUMBER_ROOM)
            seen[name] += 1
            names[key] = f"{name} ({seen[name]})"
    return names


def _fitted(method: str, settings: Sequence[str], room: int) -> str:
    short = _SHORT.get(method, method)
    names = [", ".join([name, *settings]) for name in (method, short)]
    for shown in reversed(range(1, len(settings))):
        names.append(f"{', '.join([short, *settings[:shown]])} +{len(settings) - shown}")
    return next((name for name in names if len(name) <= room), f"{short} +{len(settings)}")
