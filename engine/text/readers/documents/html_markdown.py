"""HTML and Markdown: the text that a browser would show, a paragraph for each block."""

import re
from collections.abc import Iterator
from typing import Any

from engine.text.readers.decoding import Decoded, normalise_newlines
from engine.text.readers.documents.marked_text import LINE, PARAGRAPH, assembled, heading
from engine.text.readers.documents.xml_tree import Element, TooDeep, parse_xml
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import NOTE_MARKS, LeftOut, is_note_mark

_CODE = "script, style, template, iframe"
_UNSEEN = {
    "menus": "nav, .mw-editsection",
    "ruby readings": "rt, rp, rtc",
    "page numbers": r".pagenum, [role=doc-pagebreak], [epub\:type~=pagebreak]",
    "text in drawings": "svg",
    "hidden text": "noscript, [hidden]",
}
_NOTE_LINKS = (
    r"[role=doc-noteref], [role=doc-backlink], [epub\:type~=noteref], [epub\:type~=backlink]"
)
_BLOCKS = (
    "address, article, aside, blockquote, button, caption, center, dd, details, div, dl, dt, "
    "fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, "
    "main, ol, option, p, pre, section, summary, table, td, textarea, th, ul"
)
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.I)
_RAISING = re.compile(r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-0?\.\d+em", re.I)
# Comments and @ blocks match without groups, so that rules for print are ignored.
_CSS_RULE = re.compile(
    r"/\*.*?(?:\*/|\Z)|\s+|@[^{};]*(?:;|\{(?:[^{}]|\{[^{}]*\})*\})|([^{}]+)(?:\{([^{}]*)\})?",
    re.DOTALL,
)
_PLAIN_SELECTOR = re.compile(r"(?:[a-z][a-z\d]*)?(?:\.[A-Za-z_][\w-]*|\[[a-z]+=[a-z]+\])", re.ASCII)
# In XHTML <title/> is empty. To an HTML parser it is open, and swallows the rest of the page.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-zA-Z][\w:]*)(\s[^<>]*?)?(?<![^\s\"'\w])/>")
_FRONT_MATTER = re.compile(r"\A\s*--- *\n\w[\w-]*:.*?\n--- *\n", re.DOTALL)
_MARKDOWN_NOTE = re.compile(r"\[\^[\w-]+\]:?")


def read_html(file: File, source: Decoded, xhtml: bool = False) -> Content:
    kind, mark_up = ("XHTML", marked_xhtml) if xhtml else ("HTML", marked_html)
    left_out = LeftOut()
    document = assembled(file.name, mark_up(source.text, left_out))
    return Content([document], f"{kind} in {source.encoding}.").noting(left_out.sentence())


def read_markdown(file: File, source: Decoded) -> Content:
    from markdown_it import MarkdownIt

    text, left_out = normalise_newlines(source.text), LeftOut()
    if front_matter := _FRONT_MATTER.match(text):
        left_out.text("front matter", front_matter[0])
        text = text[front_matter.end() :]
    text, marks = _MARKDOWN_NOTE.subn("", text)
    left_out.items(NOTE_MARKS, marks)
    html = MarkdownIt("commonmark").enable("table").render(text)
    document = assembled(file.name, marked_html(html, left_out))
    how = f"Markdown in {source.encoding}, without link addresses."
    return Content([document], how).noting(left_out.sentence())


def visible_text(html: str, left_out: LeftOut | None = None) -> str:
    return assembled("", marked_html(html, left_out or LeftOut())).text


def marked_xhtml(text: str, left_out: LeftOut, css: str = "") -> str:
    try:
        return marked_tree(parse_xml(text), left_out, css)
    except (SyntaxError, TooDeep):  # e-readers accept malformed XHTML, so books contain it
        return marked_html(text, left_out, css)


def marked_tree(root: Element, left_out: LeftOut, css: str = "") -> str:
    from lxml import etree

    html = etree.tostring(root, method="html", encoding="unicode", with_tail=False)
    return marked_html(html, left_out, css)


def marked_html(html: str, left_out: LeftOut, css: str = "") -> str:
    """`css` holds the style sheets that the page links to."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", html))
    body = page.body
    if body is None:
        return ""
    css += "".join(node.text() for node in page.css("style"))
    for title in page.css("head > title"):
        left_out.text("window titles", title.text())
    _remove_unseen(body, css, left_out)
    for node in reversed(body.css("img[alt], [class*=drop i][class*=cap i]")):
        letter = (node.attributes.get("alt") or node.text()).strip()
        if re.fullmatch(r"\W?[^\W\d]", letter) and letter.isupper():  # a drop cap
            node.replace_with(letter)
    for node in body.css("br"):
        node.insert_after(LINE)
    for node in body.css(_BLOCKS):
        node.insert_before(PARAGRAPH)
        node.insert_after(PARAGRAPH)
    for node in reversed(body.css("pre, h1, h2, h3, h4, h5, h6")):
        text, tag = node.text(), str(node.tag)
        if tag == "pre":
            node.replace_with(text.replace("\n", LINE))
        elif PARAGRAPH not in text.strip():  # else it was never closed
            node.replace_with(heading(text, int(tag[1])))
    return body.text()


def _remove_unseen(body: Any, css: str, left_out: LeftOut) -> None:
    marks = [*body.css(_NOTE_LINKS), *_note_marks(body, css)]
    for node in marks:
        node.insert_after(" ")
    unseen = [(NOTE_MARKS, marks), ("hidden text", list(_styled(body, css, _HIDING)))]
    unseen += [(reason, body.css(selector)) for reason, selector in reversed(_UNSEEN.items())]
    for reason, nodes in [*unseen, ("code", body.css(_CODE))]:
        for node in nodes:
            node.attrs["hidden"] = reason
    # Removing inner elements first counts each word once. Pages may hide the body until it loads.
    for node in reversed(body.css(":not(body)[hidden]")):
        reason = node.attrs["hidden"]
        if reason == NOTE_MARKS:
            left_out.items(reason, bool(node.text().strip()))
        elif reason != "code":
            left_out.text(reason, node.text(separator=" "))
        node.decompose(recursive=False)


def _styled(body: Any, css: str, style: re.Pattern[str]) -> Iterator[Any]:
    """Yield the elements that have the style, either inline or through a CSS rule."""
    yield from (node for node in body.css("[style]") if style.search(node.attrs["style"] or ""))
    selectors = {
        selector.strip()
        for selectors, declarations in _CSS_RULE.findall(css)
        if style.search(declarations)
        for selector in selectors.split(",")
    }
    # One query for each rule would take the number of rules times the number of elements.
    for node in body.css("*") if any(map(_PLAIN_SELECTOR.fullmatch, selectors)) else ():
        attributes = node.attributes
        own = [f".{name}" for name in (attributes.get("class") or "").split()]
        own += [f"[{key}={value}]" for key, value in attributes.items()]
        if any({part, f"{node.tag}{part}"} & selectors for part in own):
            yield node


def _note_marks(body: Any, css: str) -> Iterator[Any]:
    for node in [*body.css("sup"), *_styled(body, css, _RAISING)]:
        linked = node.parent.tag == "a" or node.css_first("a") is not None
        if is_note_mark(node.text()) or (linked and len(node.text()) == 1):
            yield node
    for node in body.css("a[href*='#']"):
        before = node.prev.text()[-1:].strip() if node.prev else ""
        touches = before or (node.next and node.next.text()[:1].isalpha())
        if is_note_mark(node.text()) and (touches or node.text().startswith("[")):
            yield node
