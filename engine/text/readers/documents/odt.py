"""OpenDocument text (.odt), with tracked changes accepted."""

import zipfile

from engine.text.archives import checked_package
from engine.text.readers.documents.prose import LINE, PARAGRAPH, assembled, heading, is_note_mark
from engine.text.readers.documents.trees import Element, attribute, inside, parse_xml
from engine.text.readers.file import Content, File

_MARKS = {"s": " ", "tab": " ", "line-break": LINE}
_SKIPPED = frozenset(
    {"note", "annotation", "tracked-changes", "ruby-text", "hidden-text", "number", "desc"}
    | {"binary-data", "object", "forms", "table-of-content-source"}
)


def read_odt(file: File) -> Content:
    with zipfile.ZipFile(checked_package(file.data)) as package:
        names = [name for name in ("styles.xml", "content.xml") if name in package.namelist()]
        parts = [parse_xml(package.read(name)) for name in names]
    styles = {attribute(style, "name"): style for part in parts for style in part.iter("style")}
    marked = _Body(styles).text(parts[-1].find("body/text"))
    how = "OpenDocument text, without headers, footers, footnotes, comments and hidden text."
    return Content([assembled(file.name, marked)], how)


class _Body:
    def __init__(self, styles: dict[str | None, Element]) -> None:
        self._styles = styles
        self._boxes: list[str] = []  # these wait for the end of the paragraph that anchors them

    def text(self, node: Element, in_paragraph: bool = False) -> str:
        hidden = "none" in (attribute(node, "display"), self._setting(node, "display"))
        describes_shape = node.tag == "title" and not in_paragraph
        if node.tag in _SKIPPED or hidden or describes_shape:
            return ""
        if node.tag in _MARKS:
            return _MARKS[node.tag]
        if in_paragraph and attribute(node, "anchor-type"):
            self._boxes.append(_Body(self._styles).text(node))
            return ""
        is_paragraph = node.tag in ("p", "h")
        text = inside(node, lambda child: self.text(child, in_paragraph or is_paragraph))
        if is_paragraph:
            boxes, self._boxes = "".join(self._boxes), []
            if node.tag == "h":
                return heading(text, int(attribute(node, "outline-level") or 1)) + boxes
            return PARAGRAPH + text + PARAGRAPH + boxes
        height = (self._setting(node, "text-position") or "0").split()[0]
        raised = not height.startswith(("0", "-", "sub"))
        return " " if raised and is_note_mark(text) else text

    def _setting(self, node: Element, name: str) -> str | None:
        """A property of the element's style, or of one that the style is based on."""
        key, seen = attribute(node, "style-name"), set()
        while key in self._styles and key not in seen:
            seen.add(key)
            if value := attribute(self._styles[key].find("text-properties"), name):
                return value
            key = attribute(self._styles[key], "parent-style-name")
        return None
