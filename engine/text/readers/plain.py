"""Plain text."""

from engine.text.document import Document
from engine.text.readers.file import Content, File


def read_plain(file: File) -> Content:
    text, encoding = file.decoded()
    return Content([Document(file.name, text)], f"Plain text in {encoding}.")
