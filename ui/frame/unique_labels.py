"""Makes labels distinguishable in a narrow list that shows only their beginnings."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import takewhile

ROOM = 28  # characters that the sidebar is sure to show


def disambiguate(labels: Mapping[str, str]) -> dict[str, str]:
    """Number equal labels, and move the differing part of similar labels to the front."""
    seen: Counter[str] = Counter()
    numbered = {}
    for key, label in labels.items():
        unique = label
        while seen[unique] or (unique != label and unique in labels.values()):
            seen[label] += 1
            unique = f"{label} ({seen[label]})"
        seen[unique] += 1
        numbered[key] = unique
    return _differences_first(numbered)


def _differences_first(labels: dict[str, str]) -> dict[str, str]:
    groups: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for key, label in labels.items():
        groups[label[:ROOM]][key] = label
    turned = dict(labels)
    for group in groups.values():
        if len(group) > 1:
            head = _shared_head(list(group.values()))
            tails = {key: label[len(head) :].lstrip(", ") for key, label in group.items()}
            for key, tail in _differences_first(tails).items():
                turned[key] = f"{tail} · {head.rstrip(', ')}" if tail else head
    return turned


def _shared_head(labels: list[str]) -> str:
    """Return the common prefix, cut after a whole setting if possible, or else a word."""
    columns = zip(*(f"{label}, " for label in labels), strict=False)
    shared = "".join(column[0] for column in takewhile(lambda c: len(set(c)) == 1, columns))
    if min(labels, key=len) in (shared, shared[:-1], shared[:-2]):
        return min(labels, key=len)
    for pattern in (r".+(?:, | (?=\())", r".+[ _/-]"):
        found = re.match(pattern, shared)
        if found and len(shared) - found.end() < ROOM - 8:
            return found[0]
    return shared[:-8]
