"""EPUB: a zip of HTML chapters, and a list of them in reading order."""

import posixpath
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

from engine.errors import InputError
from engine.text.archives import checked_package
from engine.text.document import Document
from engine.text.readers.file import Content, File
from engine.text.readers.markup import visible_text


def read_epub(file: File) -> Content:
    chapters = []
    with zipfile.ZipFile(checked_package(file.data)) as book:
        if {"META-INF/rights.xml", "META-INF/sinf.xml"} & set(book.namelist()):
            raise InputError("This book is locked against copying (DRM). Use an unlocked copy.")
        paths = _chapter_paths(book)
        for number, path in enumerate(paths):
            file.step(number / len(paths))
            html, _ = File(path, book.read(path)).decoded()
            chapters.append(visible_text(html))
    return Content([Document(file.name, "\n\n".join(chapters))], "EPUB, in reading order.")


def _chapter_paths(book: zipfile.ZipFile) -> list[str]:
    container = ElementTree.fromstring(book.read("META-INF/container.xml"))
    index = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = ElementTree.fromstring(book.read(index))
    links = {item.get("id"): item.attrib["href"] for item in package.iterfind(".//{*}item")}
    spine = (unquote(links[item.get("idref")]) for item in package.iterfind(".//{*}itemref"))
    folder = posixpath.dirname(index)
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, link)) for link in spine))
