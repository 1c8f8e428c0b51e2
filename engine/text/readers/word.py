"""Word documents (.docx)."""

from engine.text.archives import checked_package
from engine.text.document import Document
from engine.text.readers.file import Content, File

_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}


def read_word(file: File) -> Content:
    """`Document.paragraphs` would miss tables, text boxes and tracked insertions."""
    import docx
    from docx.oxml.ns import qn

    body = docx.Document(checked_package(file.data)).element.body
    # Word stores a text box twice, and tracked moves at both ends.
    for copy in list(body.iter("{*}Fallback", qn("w:moveFrom"))):
        copy.clear()
    marks = {qn(f"w:{tag}"): mark for tag, mark in _MARKS.items()}
    text = "".join(marks.get(node.tag, node.text) or "" for node in body.iter(qn("w:t"), *marks))
    how = "Word document, without headers, footers, footnotes and comments."
    return Content([Document(file.name, text.strip())], how)
