"""The text layer of a PDF. A form feed stands between pages."""

import re
import threading
from contextlib import closing
from itertools import pairwise

from engine.errors import InputError
from engine.text.document import Document
from engine.text.readers.file import Content, File

_PDFIUM = threading.Lock()  # the library allows one thread at a time, even on different files
_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark for a word that was broken over two lines
_SENTENCE_END = re.compile(r"[.!?:。！？]\W{0,3}$")


def read_pdf(file: File) -> Content:
    import pypdfium2

    pages = []
    with _PDFIUM, closing(pypdfium2.PdfDocument(file.data)) as pdf:
        for number in range(len(pdf)):
            file.step(number / len(pdf))
            with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                pages.append(_paragraphs(layer.get_text_range()).replace(_LINE_END_HYPHEN, ""))
    written = [page for page in pages if page]
    if not written:
        raise InputError(
            "This PDF has no text, only pictures, as a scan has. Run text recognition (OCR) on it."
        )
    blank = len(pages) - len(written)
    problem = f"No text on {blank:,} of {len(pages):,} pages: blank or scanned." if blank else ""
    return Content([Document(file.name, "\f".join(written))], "PDF, from its text layer.", problem)


def _paragraphs(page: str) -> str:
    """A PDF knows only lines. A paragraph ends where a line stops well short of the margin."""
    lines = [line for line in map(str.strip, page.splitlines()) if line]
    if not lines:
        return ""
    width = sorted(map(len, lines))[len(lines) * 3 // 4]
    parts = []
    for line, following in pairwise(lines):
        filled = (len(line) + len(following.split()[0][:15])) / width
        ends = filled < (0.9 if _SENTENCE_END.search(line) else 0.6)
        parts += [line, "\n\n" if ends else " "]
    if parts and len(lines[-1]) < 0.6 * width and not _SENTENCE_END.search(lines[-1]):
        parts[-1] = "\n\n"  # a footer
    return "".join([*parts, lines[-1]])
