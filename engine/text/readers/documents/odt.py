"""OpenDocument text (.odt), with tracked changes accepted."""

import zipfile

from engine.text.archives import checked_package
from engine.text.readers.documents.marked_text import LINE, PARAGRAPH, assembled, heading
from engine.text.readers.documents.xml_tree import Element, all_text, attribute, inside, parse_xml
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import NOTE_MARKS, LeftOut, is_note_mark

_MARKS = {"s": " ", "tab": " ", "line-break": LINE}
_SKIPPED = {
    "note": "footnotes and endnotes",
    "annotation": "comments",
    "tracked-changes": "tracked deletions",
    "ruby-text": "ruby readings",
    "number": "list numbers",
    "desc": "descriptions of pictures",
    "title": "descriptions of pictures",
    "hidden-text": "hidden text",
    "object": "embedded objects",
}
_NO_TEXT = ("binary-data", "forms", "table-of-content-source")


def read_odt(file: File) -> Content:
    with zipfile.ZipFile(checked_package(file.data)) as package:
        names = [name for name in ("styles.xml", "content.xml") if name in package.namelist()]
        parts = [parse_xml(package.read(name)) for name in names]
    styles = {attribute(style, "name"): style for part in parts for style in part.iter("style")}
    left_out = LeftOut()
    document = assembled(file.name, _Body(styles, left_out).text(parts[-1].find("body/text")))
    for page in parts[0].iter("master-page"):
        left_out.text("headers and footers", _paragraph_text(page))
    return Content([document], "OpenDocument text.").noting(left_out.sentence())


def _paragraph_text(node: Element) -> str:
    """Return an element's text, without the author and date of a comment or a tracked change."""
    paragraphs = node.xpath(".//p[not(.//p)]")
    return " ".join("".join(p.itertext()) for p in paragraphs) if paragraphs else all_text(node)


class _Body:
    def __init__(self, styles: dict[str | None, Element], left_out: LeftOut) -> None:
        self._styles, self._left_out = styles, left_out
        self._boxes: list[str] = []  # text boxes, added after the paragraph that anchors them

    def text(self, node: Element, in_paragraph: bool = False) -> str:
        hidden = "none" in (attribute(node, "display"), self._setting(node, "display"))
        is_title_field = node.tag == "title" and in_paragraph
        if node.tag in _NO_TEXT:
            return ""
        if hidden or (node.tag in _SKIPPED and not is_title_field):
            self._left_out.text(_SKIPPED.get(node.tag, "hidden text"), _paragraph_text(node))
            return ""
        if node.tag in _MARKS:
            return _MARKS[node.tag]
        if in_paragraph and attribute(node, "anchor-type"):
            self._boxes.append(_Body(self._styles, self._left_out).text(node))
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
        if raised and is_note_mark(text):
            self._left_out.items(NOTE_MARKS)
            return " "
        return text

    def _setting(self, node: Element, name: str) -> str | None:
        """A property of the element's style, or of one that the style is based on."""
        key, seen = attribute(node, "style-name"), set()
        while key in self._styles and key not in seen:
            seen.add(key)
            if value := attribute(self._styles[key].find("text-properties"), name):
                return value
            key = attribute(self._styles[key], "parent-style-name")
        return None
