"""Reads an analogy that is typed in one piece, such as `king - man + woman`."""

import re
from collections.abc import Callable, Iterator

Inputs = tuple[str, str, str]  # a is to b as c is to the answer

MAX_CHARACTERS = 200
_MINUS = re.compile("[-−–—‐‑－]")
_PLUS = re.compile("[+＋]")
_ANSWER = re.compile(r"\s*[=≈→][^=≈→]*$|\s*\?$")
_PROPORTIONS = (
    re.compile(r"([^:]+):([^:]+)(?:::?|=)([^:]+)(?::[^:]*)?"),
    re.compile(r"(.+) is to (.+) as (.+?)(?: is to\b.*)?", re.IGNORECASE),
)


def parse(typed: str, is_known: Callable[[str], bool]) -> Inputs | None:
    """The three words, or None. If a hyphen may be a minus, the vocabulary decides."""
    typed = " ".join(typed.split())
    if len(typed) > MAX_CHARACTERS:
        return None

    def is_word(text: str) -> bool:
        return is_known(text) or bool(re.fullmatch(r"[^\s+:]*\w[^\s+:]*", text))

    stripped = ((a.strip(), b.strip(), c.strip()) for a, b, c in _readings(typed))
    readings = [words for words in stripped if all(map(is_word, words))]
    return max(readings, key=lambda words: sum(map(is_known, words)), default=None)


def as_sum(a: str, b: str, c: str) -> str:
    return f"{b} − {a} + {c}" if a and b and c else ""


def _readings(typed: str) -> Iterator[Inputs]:
    for pattern in _PROPORTIONS:
        if match := pattern.fullmatch(typed.removesuffix("?").strip()):
            yield match[1], match[2], match[3]
    typed = _ANSWER.sub("", typed)
    for minus in (match.start() for match in _MINUS.finditer(typed)):
        for plus in (match.start() for match in _PLUS.finditer(typed)):
            if minus < plus:
                yield typed[minus + 1 : plus], typed[:minus], typed[plus + 1 :]
            else:
                yield typed[minus + 1 :], typed[:plus], typed[plus + 1 : minus]
