"""The tally of what a reader leaves out, for the import report."""

import re
from collections import Counter

from engine.text.words.line_unwrapping import UNSPACED

NOTE_MARKS = "footnote marks"

# As in a word processor, each character of a script without spaces counts as a word.
_WORD = re.compile(rf"[{UNSPACED}]|\w[^\s{UNSPACED}]*")


class LeftOut:
    def __init__(self) -> None:
        self._amounts: Counter[tuple[str, bool]] = Counter()  # by reason, and whether in words

    def text(self, reason: str, text: str) -> None:
        self._amounts[reason, True] += sum(1 for _ in _WORD.finditer(text))

    def items(self, reason: str, count: int = 1) -> None:
        """For what is better counted in pieces than in words, such as attachments."""
        self._amounts[reason, False] += count

    def sentence(self) -> str:
        """Such as “Left out: signatures (12 words), attachments (2).” Empty if nothing was."""
        parts = []
        for (reason, in_words), amount in (+self._amounts).items():
            unit = " word" if amount == 1 else " words"
            parts.append(f"{reason} ({amount:,}{unit if in_words else ''})")
        return f"Left out: {', '.join(parts)}." if parts else ""
