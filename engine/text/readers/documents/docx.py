"""Word documents (.docx), with tracked changes accepted."""

import re
import zipfile
from contextlib import suppress

from engine.text.archives import checked_package
from engine.text.readers.documents.marked_text import LINE, PARAGRAPH, assembled, heading
from engine.text.readers.documents.xml_tree import Element, attribute, parse_xml
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import NOTE_MARKS, LeftOut, is_note_mark

_MARKS = {"br": LINE, "cr": LINE, "tab": " ", "ptab": " ", "sym": " ", "noBreakHyphen": "-"}
# Word stores a text box twice, and tracked moves at both ends.
_NO_TEXT = frozenset({"Fallback", "moveFrom", "pPr", "rPr"})
_SKIPPED = {"del": "tracked deletions", "rt": "ruby readings", "oMath": "formulas"}
_OTHER_PARTS = {
    r"word/(header|footer)\d*\.xml": "headers and footers",
    r"word/(foot|end)notes\.xml": "footnotes and endnotes",
    r"word/comments\.xml": "comments",
}
_OFF = ("0", "false", "off")
_HEADING_NAME = re.compile(r"heading (\d)", re.IGNORECASE)  # stored in English in any language
_BODY_TEXT = 9  # the outline level of body text; headings count from 0


def read_word(file: File) -> Content:
    with zipfile.ZipFile(checked_package(file.data)) as package:
        links = parse_xml(package.read("_rels/.rels"))
        main = next(link for link in links if link.get("Type").endswith("/officeDocument"))
        body = parse_xml(package.read(main.get("Target").lstrip("/"))).find("body")
        styled = "word/styles.xml" in package.namelist()
        styles = parse_xml(package.read("word/styles.xml")).findall("style") if styled else []
        left_out = LeftOut()
        for name in package.namelist():
            for pattern, reason in _OTHER_PARTS.items():
                if re.fullmatch(pattern, name):
                    with suppress(SyntaxError):  # the body is readable without it
                        left_out.text(reason, _written(parse_xml(package.read(name))))
    by_id = {attribute(style, "styleId"): style for style in styles}
    document = assembled(file.name, _Body(by_id, left_out).text(body))
    return Content([document], "Word document.").noting(left_out.sentence())


def _written(node: Element) -> str:
    """Return all of an element's text, to count its words. A word may span several runs."""
    parts = node.iter("t", "delText", "p", "tab", "br")
    return "".join(part.text or "" if part.tag in ("t", "delText") else " " for part in parts)


class _Body:
    def __init__(self, styles: dict[str | None, Element], left_out: LeftOut) -> None:
        self._styles, self._left_out = styles, left_out
        self._boxes: list[str] = []  # text boxes, added after the paragraph that anchors them
        self._drop_cap = ""  # a paragraph of its own, before the rest of its word
        self._paragraph_style: list[Element] = []

    def text(self, node: Element) -> str:
        if node.tag in _NO_TEXT:
            return ""
        if node.tag in _SKIPPED:
            self._left_out.text(_SKIPPED[node.tag], _written(node))
            return ""
        if node.tag == "t":
            return node.text or ""
        if node.tag == "p":
            return self._paragraph(node)
        if node.tag == "r":
            return self._run(node)
        if node.tag == "txbxContent":
            box = _Body(self._styles, self._left_out)
            self._boxes.append("".join(map(box.text, node)))
            return ""
        return _MARKS.get(node.tag) or "".join(map(self.text, node))

    def _paragraph(self, node: Element) -> str:
        styles = self._paragraph_style = self._style_chain(node.find("pPr/pStyle"))
        text, self._drop_cap = self._drop_cap + "".join(map(self.text, node)), ""
        if attribute(node.find("pPr/framePr"), "dropCap") in ("drop", "margin"):
            self._drop_cap = text
            return ""
        boxes, self._boxes = "".join(self._boxes), []
        level = int(_setting([node, *styles], "pPr/outlineLvl") or _BODY_TEXT) + 1
        if named := _HEADING_NAME.fullmatch(_setting(styles, "name") or ""):
            level = int(named[1])
        return (heading(text, level) if level <= _BODY_TEXT else text + PARAGRAPH) + boxes

    def _run(self, node: Element) -> str:
        sources = [node, *self._style_chain(node.find("rPr/rStyle")), *self._paragraph_style]
        if _setting(sources, "rPr/vanish") not in (None, *_OFF):
            self._left_out.text("hidden text", _written(node))
            return ""
        if any(attribute(child, "customMarkFollows") in ("1", "true") for child in node):
            self._left_out.items(NOTE_MARKS)
            return " "
        text = "".join(map(self.text, node))
        raised = _setting(sources, "rPr/vertAlign") == "superscript"
        if raised and is_note_mark(text):
            self._left_out.items(NOTE_MARKS)
            return " "
        return text

    def _style_chain(self, reference: Element | None) -> list[Element]:
        """The style that is referred to, and those that it is based on."""
        styles: list[Element] = []
        while reference is not None:
            style = self._styles.get(attribute(reference, "val"))
            if style is None or style in styles:
                break
            styles.append(style)
            reference = style.find("basedOn")
        return styles


def _setting(sources: list[Element], path: str) -> str | None:
    """Return a property's value from the first source that has it. No value means "true"."""
    for source in sources:
        if (found := source.find(path)) is not None:
            return attribute(found, "val") or "true"
    return None
