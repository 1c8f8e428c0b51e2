"""A reader for the text layer of a PDF. Pages are separated by form feeds."""

import re
import threading
from contextlib import closing
from itertools import pairwise

from engine.errors import InputError
from engine.text.document import Document
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut
from engine.text.words.line_unwrapping import unwrap

_PDFIUM = threading.Lock()  # the library allows one thread at a time, even on different files
# A PDF stores these scripts as glyphs in visual order, not as letters in reading order.
_SHAPED = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]{2}")
_BROKEN_BY_PAGE = re.compile(r"(?<=[^\W\d_])-\f([^\W\d_]\S*)\s?")
_SENTENCE_END = re.compile(r"[.!?:。！？]\W{0,3}$")


def read_pdf(file: File) -> Content:
    import pypdfium2

    from engine.text.readers.documents.pdf_page import printed_lines

    pages, left_out = [], LeftOut()
    with _PDFIUM, closing(pypdfium2.PdfDocument(file.data)) as pdf:
        for number in range(len(pdf)):
            file.step(number / len(pdf))
            with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                pages.append(printed_lines(page, layer, left_out))
    written = [lines for lines in pages if lines]
    if not written:
        raise InputError(
            "This PDF has no text, only pictures, as a scan has. Run text recognition (OCR) on it."
        )
    blank = len(pages) - len(written)
    problem = f"No text on {blank:,} of {len(pages):,} pages: blank or scanned." if blank else ""
    narrowest = _width([line for lines in written for line in lines]) // 2
    text = "\f".join(_paragraphs(lines, max(_width(lines), narrowest)) for lines in written)
    text = unwrap(_BROKEN_BY_PAGE.sub("-\n\\1\f", text))
    content = Content([Document(file.name, text)], "PDF, from its text layer.", problem)
    content = content.noting(left_out.sentence())
    if shaped := _SHAPED.search(text):
        line = " ".join(text[shaped.start() : shaped.start() + 60].split())
        return content.noting(
            problem="Arabic, Hebrew and Indian scripts may not come out of a PDF as printed: "
            f"letters can be reversed, misplaced or lost. Compare “{line}” with the page, and "
            "use the original document if you have it."
        )
    return content


def _width(lines: list[str]) -> int:
    """Estimate the length of a full line in characters. It is too low on a page of lists."""
    return sorted(map(len, lines))[len(lines) * 3 // 4]


def _paragraphs(lines: list[str], width: int) -> str:
    """Join lines into paragraphs. A paragraph ends where a line stops well short of the margin."""
    parts = []
    for line, following in pairwise(lines):
        filled = (len(line) + len(following.split()[0][:15])) / width
        if _SENTENCE_END.search(line):
            is_heading = len(following) < 0.4 * width and following[-1].isalnum()
            ends = filled < 0.9 or (is_heading and not following[0].islower())
        else:
            ends = filled < 0.6
        parts += [line, "\n\n" if ends and not line.endswith("-") else "\n"]
    is_footer = len(lines[-1]) < 0.6 * width and not _SENTENCE_END.search(lines[-1])
    if parts and is_footer and (not lines[-2].endswith("-") or not lines[-1][0].islower()):
        parts[-1] = "\n\n"
    return "".join([*parts, lines[-1]])
