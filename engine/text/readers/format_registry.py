"""The table of supported file formats, and the choice of a reader for each file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.errors import InputError, Stopped
from engine.limits import require_memory
from engine.text.readers.conll_u import read_treebank
from engine.text.readers.decoding import Decoded, decode
from engine.text.readers.documents.docx import read_word
from engine.text.readers.documents.epub import read_epub
from engine.text.readers.documents.html_markdown import read_html, read_markdown
from engine.text.readers.documents.odt import read_odt
from engine.text.readers.documents.pdf import read_pdf
from engine.text.readers.documents.rtf import read_rtf
from engine.text.readers.messages.mail import read_mail
from engine.text.readers.messages.subtitles import read_subtitles
from engine.text.readers.messages.telegram_messenger import read_chat, read_telegram_page
from engine.text.readers.plain_text import read_plain
from engine.text.readers.reader_types import Content, File
from engine.text.readers.services.bibliographies import read_references
from engine.text.readers.services.news_databases import split_news
from engine.text.readers.services.slack import read_slack
from engine.text.readers.services.twitter import is_twitter_archive, read_twitter_archive
from engine.text.readers.tables.delimited import read_delimited
from engine.text.readers.tables.json_files import parse_json, read_json, read_json_lines
from engine.text.readers.tables.workbooks import read_workbook
from engine.text.readers.xml_files import read_xml

Reader = Callable[[File], Content]


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    read: Reader
    growth: int  # bytes of memory for each byte of the file, at the peak of reading


def _text(read: Callable[[File, Decoded], Content], self_declared: bool = False) -> Reader:
    """Wrap the reader of a text format, so that it decodes the file and reports decoding errors."""

    def read_decoded(file: File) -> Content:
        source = decode(file.data, file.encoding, self_declared)
        return read(file, source).noting(problem=source.problem)

    return read_decoded


def _page_or_chat(file: File, source: Decoded) -> Content:
    return read_telegram_page(file, source) or read_html(file, source)


def _records_or_chat(file: File, source: Decoded) -> Content:
    value = parse_json(source.text)
    if value is None:
        return read_json_lines(file, source)
    chat = read_chat(file, value) or read_slack(file, value)
    return chat or read_json(file, value, source.encoding)


PLAIN = Format("text", (".txt",), _text(read_plain), 5)
_TWITTER = Format("a Twitter archive", (".js",), _text(read_twitter_archive), 12)
FORMATS = (
    PLAIN,
    Format("Markdown", (".md", ".markdown"), _text(read_markdown), 40),
    Format("HTML", (".html", ".htm"), _text(_page_or_chat, self_declared=True), 25),
    Format("XHTML", (".xhtml",), _text(partial(read_html, xhtml=True), self_declared=True), 40),
    Format("XML", (".xml", ".tei", ".rss", ".atom"), _text(read_xml, self_declared=True), 25),
    Format("a table", (".csv", ".tsv", ".tab"), _text(read_delimited), 12),
    Format("a workbook", (".xlsx", ".xlsm", ".xls", ".ods"), read_workbook, 10),
    Format("JSON Lines", (".jsonl", ".ndjson"), _text(read_json_lines), 12),
    Format("JSON", (".json",), _text(_records_or_chat), 12),
    Format("references", (".ris", ".ciw"), _text(read_references), 12),
    Format("a Word document", (".docx",), read_word, 10),
    Format("an OpenDocument text", (".odt",), read_odt, 10),
    Format("RTF", (".rtf",), read_rtf, 10),
    Format("a PDF", (".pdf",), read_pdf, 5),
    Format("an EPUB", (".epub",), read_epub, 10),
    Format("subtitles", (".srt", ".vtt"), _text(read_subtitles), 25),
    Format("CoNLL-U", (".conllu",), _text(read_treebank), 10),
    Format("mail", (".eml", ".mbox"), read_mail, 8),
)
# Some of these formats are plain text, but would fill the vocabulary with markup.
_NOT_READ = {
    (".doc", ".pages"): "This format is not read. Save it as .docx or as text.",
    (".numbers",): "This format is not read. Save it as .xlsx or as CSV.",
    (".ppt", ".pptx", ".odp"): "Slides are not read. Save them as PDF.",
    (".msg", ".pst"): "Outlook's own formats are not read. Save the mail as .eml or mbox.",
    (".vcf",): "It is a contact card. To read it, rename it to .txt.",
    (".css", ".js", ".svg"): "It is part of a web page's design. To read it, rename it to .txt.",
    (".7z", ".rar", ".zst"): "This kind of archive is not read. Unpack it, or use zip.",
}


def read_content(file: File) -> Content:
    """The file's documents, or an `InputError` that says why there are none."""
    kind = format_of(file)
    with reader_errors(kind):
        content = split_news(file, kind.read(file))
    if not any(document.text and not document.text.isspace() for document in content.documents):
        where = f" in the column “{content.column}”" if content.column else ""
        raise InputError(f"It has no text{where}.")
    return content


def format_of(file: File) -> Format:
    """Choose the format, mostly by suffix. Empty, oversized and unsupported files are refused."""
    suffix = PurePosixPath(file.name).suffix.lower()
    is_tweets = is_twitter_archive(file.data)
    for suffixes, advice in _NOT_READ.items():
        if suffix in suffixes and not is_tweets:
            raise InputError(advice)
    if not file.data:
        raise InputError("It is empty.")
    named = (kind for kind in FORMATS if suffix in kind.suffixes)
    kind = _TWITTER if is_tweets else next(named, PLAIN)
    require_memory(kind.growth * len(file.data), f"Reading {file.name}", "Use a smaller file.")
    return kind


@contextmanager
def reader_errors(kind: Format) -> Iterator[None]:
    try:
        yield
    except (InputError, Stopped, MemoryError, ImportError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # libraries raise many kinds, and Rust's panic is no Exception
        raise InputError(
            f"It cannot be opened as {kind.name}: it is damaged, locked with a password, or in "
            "another format than its name says."
        ) from error
