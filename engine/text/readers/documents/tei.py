"""A reader for TEI, which takes the editor's readings. In a play, each speech is a document."""

import re
from dataclasses import replace

from engine.text.document import Document
from engine.text.readers.documents import marked_text
from engine.text.readers.documents.marked_text import LINE, PARAGRAPH, folded
from engine.text.readers.documents.xml_tree import Element, all_text, attribute, inside
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut
from engine.text.words.line_unwrapping import dehyphenate

_NAMESPACE = "http://www.tei-c.org/ns/1.0"
_VARIANTS = "variant readings"
_SKIPPED = {
    "teiHeader": "the header",
    "fw": "running heads and page numbers",
    "speaker": "speaker labels",
    "rt": "ruby readings",
    "index": "index terms",
    "formula": "formulas",
    **dict.fromkeys(("note", "figDesc", "desc"), "notes and descriptions"),
    **dict.fromkeys(("del", "surplus"), "deletions"),
    **dict.fromkeys(("rdg", "wit", "witDetail", "listApp"), _VARIANTS),
}
_PREFERRED = ("corr", "reg", "expan", "lem")  # of the alternatives in <choice> and <app>
_BLOCKS = frozenset(
    {"p", "ab", "lg", "div", "item", "cell", "label", "stage", "head", "opener", "closer"}
    | {"salute", "signed", "dateline", "byline", "epigraph", "trailer", "argument", "castItem"}
    | {"titlePart", "docAuthor", "docImprint", "docDate", "addrLine", "entry", "figure"}
)
_DIVISION = re.compile(r"div\d?|body|front|back")
# XML cannot contain these characters. A speaker's name is enclosed in two `_TURN` markers.
_TURN, _JOIN, _BREAK = "\x01", "\x02", "\x03"
_GAP = f"[ {_JOIN}{_BREAK}]"
# The markup or the kind of hyphen shows that the word continues.
_JOINED = re.compile(
    f"(?:-|(?<!{_GAP}))[ {_BREAK}]*+{_JOIN}{_GAP}*|[¬\xad] *+[{_JOIN}{_BREAK}]{_GAP}*"
)
_HYPHENATED = re.compile(rf"(?<=\w)[-‐⸗] *+{_BREAK}{_GAP}*+(?=\w)")
_ABOUT = {
    "title": "teiHeader//titleStmt/title",
    "author": "teiHeader//titleStmt/author",
    "date": "teiHeader//date[parent::correspAction or parent::creation or ancestor::sourceDesc]",
}


def is_tei(root: Element) -> bool:
    """Whether this is a TEI document, or a fragment of one in a file of its own."""
    if root.tag in ("TEI", "TEI.2", "teiCorpus"):
        return True
    return root.nsmap.get(None) == _NAMESPACE or root.find(".//app/rdg") is not None


def read_tei(file: File, root: Element, encoding: str) -> Content:
    works = [work for work in root.iter("TEI", "TEI.2") if work.find("text") is not None]
    documents, left_out = [], LeftOut()
    for number, work in enumerate(works or [root], 1):
        file.step(number / max(len(works), 1))
        name = f"{file.name}, text {number}" if len(works) > 1 else file.name
        documents += _documents(name, work, work.find("text") if works else root, left_out)
    if works:
        outside = root.xpath("//*[self::TEI or self::TEI.2 or self::teiCorpus]/*")
        for node in outside:
            if node.tag not in ("TEI", "TEI.2", "teiCorpus", "text"):
                left_out.text(_SKIPPED.get(node.tag, "parts outside <text>"), all_text(node))
    return Content(documents, f"TEI in {encoding}, as corrected.").noting(left_out.sentence())


def _documents(name: str, work: Element, text: Element, left_out: LeftOut) -> list[Document]:
    about = {
        column: attribute(found[0], "when") or " ".join(" ".join(found[0].itertext()).split())
        for column, path in _ABOUT.items()
        if (found := work.xpath(path))
    }
    pieces = ["", *_with_whole_words(_text(text, left_out)).split(_TURN)]
    speakers = [folded(piece).strip() for piece in pieces[::2]]
    turns = zip(speakers, map(marked_text.paragraphs, pieces[1::2]), strict=True)
    spoken = [(speaker, found) for speaker, found in turns if found]
    level = marked_text.chapter_level([paragraph for _, found in spoken for paragraph in found])
    documents = []
    for number, (speaker, found) in enumerate(spoken, 1):
        part = f"{name}, part {number}" if len(spoken) > 1 else name
        metadata = about | {"speaker": speaker} if speaker else about
        documents.append(replace(marked_text.document_of(part, found, level), metadata=metadata))
    return documents


def _with_whole_words(text: str) -> str:
    """Rejoin words split by line breaks. A plain hyphen may belong to the word: “well-known”."""
    text = _HYPHENATED.sub("-\n", _JOINED.sub("", text)).replace(_BREAK, " ")
    return dehyphenate(text, wrapped=True)


def _text(node: Element, left_out: LeftOut, speaking: bool = False) -> str:
    tag = node.tag
    if tag in _SKIPPED:
        left_out.text(_SKIPPED[tag], all_text(node))
        return ""
    if tag in ("lb", "pb", "cb", "gap", "space"):
        left_out.text(_SKIPPED["desc"], all_text(node))
        if node.get("break") == "no":
            return _JOIN
        return " " if tag in ("gap", "space") or node.get("break") == "yes" else _BREAK
    if tag in ("choice", "app") and len(node):
        return _chosen_reading(node, left_out, speaking)
    is_turn = tag in ("sp", "u") and not speaking
    text = inside(node, lambda child: _text(child, left_out, speaking or is_turn), folded)
    if is_turn:
        return f"{_TURN}{_speaker(node)}{_TURN}{text}{_TURN}{_TURN}"
    if tag == "head" and _DIVISION.fullmatch(node.getparent().tag):
        depth = sum(above.tag.startswith("div") for above in node.iterancestors())
        if node.getprevious() is None or node.getprevious().tag != "head":  # not a subtitle
            return marked_text.heading(text, depth + 1)
    if tag in _BLOCKS:
        return PARAGRAPH + text + PARAGRAPH
    if tag == "l":
        return text + LINE
    before_mark = node.getnext() is not None and node.getnext().tag in ("pc", "c")
    touches = tag in ("w", "pc", "s") and not node.tail and node.get("join") != "right"
    return f"{text} " if touches and not before_mark else text


def _chosen_reading(node: Element, left_out: LeftOut, speaking: bool) -> str:
    """Return the editor's reading, or else the first. A stand-off entry (with `from`) has none."""
    options = node.xpath("*[not(self::rdgGrp)] | rdgGrp/*[not(self::rdgGrp)] | rdgGrp/rdgGrp/*")
    readings = [option for option in options if option.tag == "rdg" or option.tag not in _SKIPPED]
    chosen = next((option for option in readings if option.tag in _PREFERRED), None)
    if chosen is None and readings:
        chosen = readings[0]
    if node.get("from"):
        chosen = None
    for option in options:
        if option is not chosen:
            left_out.text(_SKIPPED.get(option.tag, _VARIANTS), all_text(option))
    if chosen is None:
        return ""
    return inside(chosen, lambda child: _text(child, left_out, speaking), folded)


def _speaker(turn: Element) -> str:
    """Name the speaker by `who` if possible, since the printed label may be abbreviated."""
    label = "".join(turn.xpath("speaker//text()"))
    return " ".join((turn.get("who", "").replace("#", "") or label).split()).rstrip(".:")
