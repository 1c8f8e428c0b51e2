"""Unwrapping hard-wrapped lines, and rejoining words that were hyphenated at line ends."""

import re
from collections import Counter
from collections.abc import Iterator

from engine.text.language import general_frequencies, language_of

UNSPACED = "\u0e00-\u0eff\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f"  # Thai, Lao, Chinese, Japanese

_PDF_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen together with its line end
_OTHER_HYPHENS = "\u2010\u00ac\u2e17"  # the last two come from scans
_HYPHEN_AT_END = re.compile(r"-[ \t]*\n")
_BROKEN = re.compile(r"\b([^\W\d_]+)-[ \t]*\n(\s*)([^\W\d_]+)([^\s-]*)[ \t]*(\n?)")
_LETTERS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BLANK_LINE = re.compile(r"\n\s*\n")
_UNSPACED_BREAK = re.compile(rf"(?<=[{UNSPACED}])[ \t]*\n[ \t]*(?=[{UNSPACED}])")
_COMPOUNDING = ("da", "de", "fi", "hu", "is", "nb", "nl", "sv")
_AND_OR = ("and", "or", "und", "oder", "bzw", "sowie", "en", "och", "og", "eller", "ja", "tai")
_FAMILIAR = 1e-6  # of general text
_ABOVE_CHANCE = 10  # a higher value keeps more hyphens, but splits rare words like harbourside
_EVIDENCE_CHARACTERS = 2_000_000


def unwrap(text: str, language: str | None = None) -> str:
    """Put each paragraph on one line and dehyphenate it. Blank lines separate paragraphs."""
    paragraphs = BLANK_LINE.split(dehyphenate(text, language, wrapped=True))
    if not text.isascii():
        paragraphs = [_UNSPACED_BREAK.sub("", paragraph) for paragraph in paragraphs]
    return "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)


def dehyphenate(text: str, language: str | None = None, wrapped: bool = False) -> str:
    """`govern-` and `ment` become `government`; `well-` and `known` become `well-known`.

    The line then ends after the word. Unless the text is `wrapped`, only known words are made.
    """
    if not text.isascii():
        text = text.replace(_PDF_HYPHEN, "-\n")
        if wrapped:
            text = text.replace("\u00ad\n", "\u00ad")
            text = re.sub(rf"[{_OTHER_HYPHENS}]\n", "-\n", text)
    broken_words = list(_broken_words(text))
    if not broken_words:
        return text
    elsewhere = Counter(_LETTERS.findall(_BROKEN.sub(" ", text[:_EVIDENCE_CHARACTERS]).lower()))
    detected = language or language_of(*zip(*elsewhere.most_common() or [("", 0)], strict=True))

    def rejoined(broken: re.Match[str]) -> str:
        head, gap, tail, rest, line_end = broken.groups()
        adjoining = wrapped and "\n" not in gap
        whole = _is_one_word(head, tail, elsewhere, detected or "en")
        if whole is None:
            whole = adjoining and _is_likely_one_word(head, tail, detected or "en")
        if not whole and (not adjoining or tail in _AND_OR):  # as in “pre- and post-war”
            return broken[0]
        word = f"{head}{'' if whole else '-'}{tail}{rest}"
        if broken.string.startswith("-", broken.end()) and broken[0].endswith(tail + rest):
            return word
        return word + (line_end or "\n")

    parts, end = [], 0
    for broken in broken_words:
        if (word := rejoined(broken)) != broken[0]:
            parts += [text[end : broken.start()], word]
            end = broken.end()
    return "".join([*parts, text[end:]])


def _broken_words(text: str) -> Iterator[re.Match[str]]:
    """Find words split at line ends. Starting from the hyphens is much faster than a full scan."""
    end = 0
    for hyphen in _HYPHEN_AT_END.finditer(text):
        start = hyphen.start()
        while start > end and text[start - 1].isalpha():
            start -= 1
        if start >= end and (broken := _BROKEN.match(text, start)):
            yield broken
            end = broken.end()


def _is_one_word(head: str, tail: str, elsewhere: Counter[str], language: str) -> bool | None:
    """Decide by the text's own spelling, then by word frequencies. None if the word is unknown."""
    if tail[0].isupper() and not head.isupper():
        return False
    closed, hyphenated = elsewhere[(head + tail).lower()], elsewhere[f"{head}-{tail}".lower()]
    if closed or hyphenated:
        return closed > hyphenated
    whole, first, second = general_frequencies([head + tail, head, tail], language)
    # wordfreq lists `wellknown` and `longterm` too, but barely above their chance frequency.
    chance = first * second * (1 if language in _COMPOUNDING else _ABOVE_CHANCE)
    return bool(whole > min(chance, _FAMILIAR)) if whole else None


def _is_likely_one_word(head: str, tail: str, language: str) -> bool:
    """Two familiar words keep their hyphen, unless the language writes compounds as one."""
    if tail in _AND_OR:
        return False
    return language in _COMPOUNDING or general_frequencies([head, tail], language).min() < _FAMILIAR
