"""Expansion of the sentence templates from which the constructed samples are generated."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

_SLOT = re.compile(r"\{(\w+)")


def expand(templates: Iterable[str], slots: Mapping[str, Sequence[object]]) -> Iterator[str]:
    """Yield each template with its slots filled in every way that repeats no value.

    "the {pet} sleeps" gives a sentence for each pet. Words that go together share a slot, as in
    "{place[1]} is in {place[0]}".
    """
    for template in templates:
        names = list(dict.fromkeys(_SLOT.findall(template)))
        for values in product(*(slots[name] for name in names)):
            if all(values.count(value) == 1 for value in values):
                yield template.format_map(dict(zip(names, values, strict=True)))
