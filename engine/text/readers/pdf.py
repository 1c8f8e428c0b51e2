"""The text layer of a PDF. A form feed stands between pages."""

import threading
from contextlib import closing

from engine.errors import InputError
from engine.text.document import Document
from engine.text.readers.file import Content, File

_PDFIUM = threading.Lock()  # the library allows one thread at a time, even on different files
_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark for a word that was broken over two lines


def read_pdf(file: File) -> Content:
    import pypdfium2

    pages = []
    with _PDFIUM, closing(pypdfium2.PdfDocument(file.data)) as pdf:
        for number in range(len(pdf)):
            file.step(number / len(pdf))
            with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                pages.append(layer.get_text_range().replace(_LINE_END_HYPHEN, "").strip())
    written = [page for page in pages if page]
    if not written:
        raise InputError(
            "This PDF has no text, only pictures, as a scan has. Run text recognition (OCR) on it."
        )
    blank = len(pages) - len(written)
    problem = f"No text on {blank:,} of {len(pages):,} pages: blank or scanned." if blank else ""
    return Content([Document(file.name, "\f".join(written))], "PDF, from its text layer.", problem)
