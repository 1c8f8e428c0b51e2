"""The lines of a PDF's page, without note marks, ruby and hidden text, and with drop caps in place.

A PDF marks none of these. They are detected by size and position, which are slow to query, so only
candidate characters are measured.
"""

import math
import re
from collections.abc import Callable
from ctypes import addressof, c_double
from functools import cache
from statistics import median
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from engine.text.language import general_frequencies
from engine.text.readers.skipped_content import NOTE_MARKS, LeftOut

_LINE_END_HYPHENS = ("\x02", "\ufffe")  # PDFium's marks for a hyphen with its line end
_NOTE_MARK = re.compile(r"[\d*†‡]")
_KANA = re.compile(r"[\u3041-\u30ff]")
_KANJI = re.compile(r"[\u4e00-\u9fff]")
_LONE_LETTER = re.compile(r"(?<!\S)[“‘\"«]?([^\W\d_])(?!\S)")
_LINE_START = re.compile(r"(?m)^ *(\S)")
# Font sizes, relative to the surrounding text.
_MARK_SIZE, _RUBY_SIZE, _DROP_CAP_SIZE = 0.85, 0.65, 1.7


class _Glyph(NamedTuple):
    x: float
    y: float  # of the baseline, upwards
    size: float


def printed_lines(page: Any, layer: Any, left_out: LeftOut) -> list[str]:
    text = _Text(page, layer)
    if not text.written.strip():
        return []
    left_out.text("hidden text", text.removed_by(text.drop_hidden))
    left_out.items(NOTE_MARKS, len(text.removed_by(text.drop_note_marks).split()))
    left_out.text("ruby readings", text.removed_by(text.drop_ruby))
    text.join_split_lines()
    text.place_drop_caps()
    shown = "".join(text.shown).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    for mark in _LINE_END_HYPHENS:
        shown = shown.replace(mark, "-\n")
    return [line for line in map(str.strip, shown.splitlines()) if line]


class _Text:
    """`written` has the characters in PDFium's numbering, and `shown` what is left of each."""

    def __init__(self, page: Any, layer: Any) -> None:
        self._page, self._layer = page, layer
        self.written: str = layer.get_text_range()
        if len(self.written) != layer.count_chars():  # undecodable characters are omitted
            codes = (pdfium.FPDFText_GetUnicode(layer, n) for n in range(layer.count_chars()))
            self.written = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
        self.shown = list(self.written)
        self._glyph = cache(self._measured)
        sample = range(0, len(self.written), len(self.written) // 40 + 1)
        sizes = [self._glyph(n).size for n in sample if not self.written[n].isspace()]
        self._size = median(sizes or [0])

    def removed_by(self, drop: Callable[[], None]) -> str:
        """Run `drop`, and return what it removed, with spaces in place of the rest."""
        before = self.shown.copy()
        drop()
        if before == self.shown:
            return ""
        return "".join(" " if a == b else a for a, b in zip(before, self.shown, strict=True))

    def drop_hidden(self) -> None:
        """Drop invisible text, unless it is most of the page, as a scan's OCR layer is."""
        invisible = pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
        hidden = {
            addressof(piece.raw.contents)
            for piece in self._page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT])
            if pdfium.FPDFTextObj_GetTextRenderMode(piece) == invisible
        }
        if not hidden:
            return
        owners = (pdfium.FPDFText_GetTextObject(self._layer, n) for n in range(len(self.shown)))
        places = [n for n, o in enumerate(owners) if o and addressof(o.contents) in hidden]
        has_picture = any(self._page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
        if len(places) < (0.3 if has_picture else 0.8) * len(self.shown):
            for place in places:
                self.shown[place] = " "

    def drop_note_marks(self) -> None:
        for found in _NOTE_MARK.finditer(self.written):
            place = found.start()
            mark = self._glyph(place)
            for step in (-1, 1):
                other = self._glyph(self._beside(place, step))
                raised = 0.15 * other.size < mark.y - other.y < 0.8 * other.size
                if raised and mark.size < _MARK_SIZE * other.size:
                    self.shown[place] = " "

    def drop_ruby(self) -> None:
        sizes = {m.start(): self._glyph(m.start()).size for m in _KANA.finditer(self.written)}
        if not sizes:
            return
        kanji = [self._glyph(m.start()).size for m in _KANJI.finditer(self.written)]
        usual = median(kanji or [0])
        for place, size in sizes.items():
            if size < _RUBY_SIZE * usual:
                self.shown[place] = ""
                for side in (place - 1, place + 1):
                    if self.written[side : side + 1] == " ":
                        self.shown[side] = ""

    def join_split_lines(self) -> None:
        """PDFium ends a line wherever the baseline moves, as it does for a mark or for ruby."""
        for found in re.finditer("\r\n", self.written):
            place = found.start()
            before = self._glyph(self._beside(place, -1))
            after = self._glyph(self._beside(place, 1))
            if abs(after.y - before.y) < 0.3 * before.size and after.x > before.x:
                touching = after.x - before.x < 1.5 * before.size
                was_ruby = "" in (self.shown[place - 1], *self.shown[place + 2 : place + 3])
                self.shown[place : place + 2] = ["", "" if touching and was_ruby else " "]

    def place_drop_caps(self) -> None:
        """A drop cap may be drawn before or after its paragraph. Its word is at its top right."""
        for found in _LONE_LETTER.finditer(self.written):
            place = found.start(1)
            cap = self._glyph(place)
            if not found[1].isupper() or cap.size < _DROP_CAP_SIZE * self._size:
                continue
            starts = [start.start(1) for start in _LINE_START.finditer(self.written)]
            near = [n for n in [*starts, self._beside(place, 1)] if _follows(cap, self._glyph(n))]
            if near:
                first = max(near, key=lambda n: self._glyph(n).y)
                rest = re.split(r"\W", self.written[first : first + 30])[0]
                gap = " " if _is_own_word(found[1], rest) else ""
                self.shown[found.start() : found.end()] = [""] * len(found[0])
                self.shown[first] = found[0] + gap + self.shown[first]

    def _beside(self, place: int, step: int) -> int:
        """The nearest character on that side that is still shown, or else the place itself."""
        for other in range(place + step, len(self.shown) if step > 0 else -1, step):
            if self.shown[other].strip():
                return other
        return place

    def _measured(self, place: int) -> _Glyph:
        x, y, matrix = c_double(), c_double(), pdfium.FS_MATRIX()
        pdfium.FPDFText_GetCharOrigin(self._layer.raw, place, x, y)
        pdfium.FPDFText_GetMatrix(self._layer.raw, place, matrix)
        size = pdfium.FPDFText_GetFontSize(self._layer.raw, place) * math.hypot(matrix.c, matrix.d)
        return _Glyph(x.value, y.value, size)


def _follows(cap: _Glyph, other: _Glyph) -> bool:
    beside = 0 < other.x - cap.x < 1.3 * cap.size and -0.1 < (other.y - cap.y) / cap.size < 0.9
    return beside and _DROP_CAP_SIZE * other.size < cap.size


def _is_own_word(cap: str, rest: str) -> bool:
    """Whether a drop cap is a word, as in “A long”. The gap looks the same in “A ll”."""
    if cap not in "AI":
        return False
    joined, apart = general_frequencies([cap + rest, rest], "en")
    return bool(apart > joined)
