"""A parser of typed word lists, in which a comma may separate two words or belong to one."""

import re
from collections.abc import Container

_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))|[，、،]")  # but not that of 1,000


def split_words(typed: str, known: Container[str] = ()) -> list[str]:
    """Split at spaces and commas, except within a `known` word such as `well,`."""
    words: list[str] = []
    for chunk in typed.split():
        whole = next((form for form in (chunk, chunk.removesuffix(",")) if form in known), None)
        words += [whole] if whole else filter(None, _COMMA.split(chunk))
    return words
