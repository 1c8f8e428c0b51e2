"""Which reader takes which file."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.errors import InputError, Stopped
from engine.limits import require_memory
from engine.text.readers.delimited import read_delimited
from engine.text.readers.epub import read_epub
from engine.text.readers.excel import read_excel
from engine.text.readers.file import Content, File
from engine.text.readers.markup import read_html, read_markdown
from engine.text.readers.pdf import read_pdf
from engine.text.readers.plain import read_plain
from engine.text.readers.records import read_json, read_json_lines
from engine.text.readers.word import read_word


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[File], Content]
    growth: int  # bytes of memory for each byte of the file, at the peak of reading


PLAIN = Format("text", (".txt",), read_plain, 5)
FORMATS = (
    PLAIN,
    Format("Markdown", (".md", ".markdown"), read_markdown, 40),
    Format("HTML", (".html", ".htm", ".xhtml"), read_html, 25),
    Format("a table", (".csv", ".tsv"), read_delimited, 12),
    Format("an Excel workbook", (".xlsx", ".xlsm"), read_excel, 10),
    Format("JSON Lines", (".jsonl", ".ndjson"), read_json_lines, 12),
    Format("JSON", (".json",), read_json, 12),
    Format("a Word document", (".docx",), read_word, 10),
    Format("a PDF", (".pdf",), read_pdf, 5),
    Format("an EPUB", (".epub",), read_epub, 10),
)
# Some of these are text to a computer, and would fill the vocabulary with markup.
_NOT_READ = {
    (".doc", ".rtf", ".odt", ".pages"): "This format is not read. Save it as .docx or as text.",
    (".xls", ".ods", ".numbers"): "This format is not read. Save it as .xlsx or as CSV.",
    (".ppt", ".pptx", ".odp"): "Slides are not read. Save them as PDF.",
    (".xml",): "XML is not read. Export its text, or rename it to .html to drop the tags.",
    (".css", ".js", ".svg"): "It is part of a web page's design. To read it, rename it to .txt.",
    (".7z", ".rar", ".zst"): "This kind of archive is not read. Unpack it, or use zip.",
}


def read_content(file: File) -> Content:
    """The file's documents, or an `InputError` that says why there are none."""
    suffix = PurePosixPath(file.name).suffix.lower()
    for suffixes, advice in _NOT_READ.items():
        if suffix in suffixes:
            raise InputError(advice)
    if not file.data:
        raise InputError("It is empty.")
    kind = next((kind for kind in FORMATS if suffix in kind.suffixes), PLAIN)
    require_memory(kind.growth * len(file.data), f"Reading {file.name}", "Use a smaller file.")
    try:
        content = kind.read(file)
    except (InputError, Stopped, MemoryError, ImportError):
        raise
    except Exception as error:  # on a damaged file, each library raises errors of many kinds
        raise InputError(
            f"It cannot be opened as {kind.name}: it is damaged, locked with a password, or in "
            "another format than its name says."
        ) from error
    if not any(document.text and not document.text.isspace() for document in content.documents):
        where = f" in the column “{content.column}”" if content.column else ""
        raise InputError(f"It has no text{where}.")
    return content
