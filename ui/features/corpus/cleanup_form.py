"""The reading options in which users list their own spellings to merge and text to remove."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from engine.errors import InputError
from engine.text.data_quality.regex_matches import PATTERN_NAMES
from engine.text.reading_options import Reading

_OFFERED = PATTERN_NAMES | {
    r"\[[^\[\]\n]{1,200}\]": "text in square brackets, such as [Applause]",
    r"\([^()\n]{1,200}\)": "text in round brackets",
    r"(?<!\w)@\w+": "@names",
    r"(?<!\w)#\w+": "#hashtags",
}
_ARROW = re.compile(r"→|[-=]>|=|\t")


@dataclass(frozen=True)
class Cleanup:
    """What the form holds. Typed lines are checked only when it is submitted."""

    spellings: tuple[tuple[str, str], ...]
    patterns: tuple[str, ...]
    typed_spellings: str
    typed_removals: str
    are_regular: bool

    def applied_to(self, reading: Reading) -> Reading:
        merged = [pair for line in _lines(self.typed_spellings) for pair in _spellings(line)]
        removed = [x if self.are_regular else _as_pattern(x) for x in _lines(self.typed_removals)]
        return replace(
            reading,
            merge_spellings=(*self.spellings, *merged),
            drop_patterns=tuple(dict.fromkeys([*self.patterns, *removed])),
        )


def show(now: Reading) -> Cleanup:
    is_used = bool(now.merge_spellings or now.drop_patterns)
    with st.expander("Merge spellings or remove text", expanded=is_used):
        left, right = st.columns(2)
        with left:
            typed = st.text_area(
                "Spellings to merge, one word on each line",
                placeholder="colour = color\nco-operation, co operation = cooperation",
            )
            spellings = now.merge_spellings and _choose(
                "Merge spellings", [], now.merge_spellings, " → ".join
            )
        with right:
            removals = st.text_area(
                "Text to remove, one phrase on each line",
                placeholder="Mr. President\nA/*/PV.*",
                help="Capitals do not matter, and * matches any characters except a space.",
            )
            are_regular = st.checkbox("These are regular expressions")
            patterns = _choose("Remove", [*_OFFERED], now.drop_patterns, _name)
    return Cleanup(spellings, patterns, typed, removals, are_regular)


def _choose(label: str, offered: list, applied: tuple, name: Callable[[Any], str]) -> tuple:
    options = list(dict.fromkeys([*applied, *offered]))
    chosen = st.multiselect(label, options, list(applied), name)
    return tuple(option for option in options if option in chosen)


def _name(pattern: str) -> str:
    return _OFFERED.get(pattern, pattern)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _spellings(line: str) -> list[tuple[str, str]]:
    sides = [side.strip() for side in _ARROW.split(line) if side.strip()]
    if len(sides) != 2:
        raise InputError(
            f"Write each spelling as “colour = color”. This line has another form: “{line}”."
        )
    return [(variant.strip(), sides[1]) for variant in sides[0].split(",") if variant.strip()]


def _as_pattern(phrase: str) -> str:
    words = (r"\S*".join(map(re.escape, word.split("*"))) for word in phrase.split())
    return r"(?i)(?<!\w)" + r"\s+".join(words) + r"(?!\w)"
