"""The tally of what a reader leaves out, for the import report."""

import re
from collections import Counter

from engine.text.words.line_unwrapping import UNSPACED

NOTE_MARKS = "footnote marks"
_NOTE_MARK = re.compile(r"\s*(?:[\d*†‡§¶][\d*†‡§¶,;–\s-]*\)?|\[[^\[\]]{1,30}\]|\(\w{1,3}\))\s*")

# As in a word processor, each character of a script without spaces counts as a word.
_WORD = re.compile(rf"[{UNSPACED}]|\w[^\s{UNSPACED}]*")


def is_note_mark(raised: str) -> bool:
    """Whether superscript text is a footnote mark, unlike the endings of 1st and Mme."""
    return _NOTE_MARK.fullmatch(" ".join(raised.split())) is not None


class LeftOut:
    def __init__(self) -> None:
        self._amounts: Counter[tuple[str, bool]] = Counter()  # by reason, and whether in words

    def text(self, reason: str, text: str) -> None:
        self._amounts[reason, True] += sum(1 for _ in _WORD.finditer(text))

    def items(self, reason: str, count: int = 1) -> None:
        """Count skipped items, such as attachments, that are not measured in words."""
        self._amounts[reason, False] += count

    def sentence(self) -> str:
        """Return a sentence like “Left out: signatures (12 words).”, or "" if nothing was."""
        parts = []
        for (reason, in_words), amount in (+self._amounts).items():
            unit = " word" if amount == 1 else " words"
            parts.append(f"{reason} ({amount:,}{unit if in_words else ''})")
        return f"Left out: {', '.join(parts)}." if parts else ""
