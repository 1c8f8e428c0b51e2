"""EPUB: a zip of XHTML chapters, and a list of them in reading order."""

import posixpath
import zipfile
from dataclasses import replace
from urllib.parse import unquote

from engine.errors import InputError
from engine.text.archives import checked_package, is_media
from engine.text.document import Document
from engine.text.readers.decoding import decode
from engine.text.readers.documents.html_markdown import marked_xhtml
from engine.text.readers.documents.marked_text import chapter_level, document_of, paragraphs
from engine.text.readers.documents.xml_tree import Element, parse_xml
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut

# These algorithms only obfuscate fonts, and books without DRM use them too.
_OBFUSCATIONS = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")


def read_epub(file: File) -> Content:
    parts, problem, left_out = [], "", LeftOut()
    with zipfile.ZipFile(checked_package(file.data)) as book:
        if _is_locked(book):
            raise InputError("This book is locked against copying (DRM). Use an unlocked copy.")
        names, paths = set(book.namelist()), _chapter_paths(book, left_out)
        sheets = {
            posixpath.basename(name): book.read(name).decode(errors="replace")
            for name in names
            if name.endswith(".css")
        }
        for number, path in enumerate(paths):
            file.step(number / len(paths))
            if path not in names:
                problem = problem or f"The chapter {path} is missing from the book."
                continue
            source = decode(book.read(path), self_declared=True)
            css = "".join(sheet for name, sheet in sheets.items() if name in source.text[:5000])
            parts.append(paragraphs(marked_xhtml(source.text, left_out, css)))
            problem = problem or source.problem
    document = _book(file.name, [*filter(None, parts)])
    return Content([document], "EPUB, in reading order.", problem).noting(left_out.sentence())


def _book(name: str, parts: list[list[tuple[int, str]]]) -> Document:
    """Join the files into one document. If most have no heading, each file is a chapter."""
    found = [paragraph for part in parts for paragraph in part]
    document = document_of(name, found, chapter_level(found))
    if len(parts) < 2 or 2 * len(document.headings) > len(parts):
        return document
    return replace(document, headings=tuple(part[0][1].partition("\n")[0] for part in parts))


def _is_locked(book: zipfile.ZipFile) -> bool:
    if "META-INF/encryption.xml" not in book.namelist():
        return False
    for entry in parse_xml(book.read("META-INF/encryption.xml")).iter("EncryptedData"):
        method = entry.xpath("string(EncryptionMethod/@Algorithm)")
        path = entry.xpath("string(.//CipherReference/@URI)").lower()
        is_text = not is_media(path) and not path.endswith((".otf", ".ttf", ".woff", ".woff2"))
        if is_text and method not in _OBFUSCATIONS:
            return True
    return False


def _chapter_paths(book: zipfile.ZipFile, left_out: LeftOut) -> list[str]:
    container = parse_xml(book.read("META-INF/container.xml"))
    index = container.find(".//rootfile").get("full-path")
    package = parse_xml(book.read(index))
    items = {item.get("id"): item for item in package.iter("item")}
    spine = dict.fromkeys(items[reference.get("idref")] for reference in package.iter("itemref"))
    for item in items.values():
        if "nav" in item.get("properties", "").split():
            left_out.items("tables of contents")
        elif item not in spine and "html" in item.get("media-type", ""):
            left_out.items("pages outside the reading order")
    links = (unquote(item.get("href")) for item in spine if _is_chapter(item))
    folder = posixpath.dirname(index)
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, link)) for link in links))


def _is_chapter(item: Element) -> bool:
    is_picture = item.get("media-type", "").startswith("image/") or is_media(item.get("href"))
    return not is_picture and "nav" not in item.get("properties", "").split()
