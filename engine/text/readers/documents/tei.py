"""TEI: the text as its editor would have it read. In a play, each speech is a document."""

import re
from dataclasses import replace

from engine.text.document import Document
from engine.text.readers.documents import prose
from engine.text.readers.documents.prose import LINE, PARAGRAPH, folded
from engine.text.readers.documents.trees import Element, attribute, inside
from engine.text.readers.file import Content, File

_SKIPPED = frozenset(
    {"note", "fw", "del", "surplus", "figDesc", "desc", "speaker", "rt", "index", "formula"}
)
_PREFERRED = ("corr", "reg", "expan", "lem")  # of the alternatives in <choice> and <app>
_BLOCKS = frozenset(
    {"p", "ab", "lg", "div", "item", "cell", "label", "stage", "head", "opener", "closer"}
    | {"salute", "signed", "dateline", "byline", "epigraph", "trailer", "argument", "castItem"}
    | {"titlePart", "docAuthor", "docImprint", "docDate", "addrLine", "entry", "figure"}
)
_DIVISION = re.compile(r"div\d?|body|front|back")
_TURN, _JOIN = "\x01", "\x02"  # XML cannot hold these. A speaker's name stands between two turns
_BROKEN_WORD = re.compile(f"[-¬]? *{_JOIN}[ {_JOIN}]*")
_ABOUT = {
    "title": "teiHeader//titleStmt/title",
    "author": "teiHeader//titleStmt/author",
    "date": "teiHeader//date[parent::correspAction or parent::creation or ancestor::sourceDesc]",
}


def read_tei(file: File, root: Element, encoding: str) -> Content:
    works = [work for work in root.iter("TEI", "TEI.2") if work.find("text") is not None]
    documents = []
    for number, work in enumerate(works, 1):
        file.step(number / len(works))
        name = f"{file.name}, text {number}" if len(works) > 1 else file.name
        documents += _documents(name, work)
    how = f"TEI in {encoding}, as corrected, without its header, notes and deletions."
    return Content(documents, how)


def _documents(name: str, work: Element) -> list[Document]:
    about = {
        column: attribute(found[0], "when") or " ".join(" ".join(found[0].itertext()).split())
        for column, path in _ABOUT.items()
        if (found := work.xpath(path))
    }
    pieces = ["", *_BROKEN_WORD.sub("", _text(work.find("text"))).split(_TURN)]
    turns = zip(pieces[::2], map(prose.paragraphs, pieces[1::2]), strict=True)
    spoken = [(speaker, found) for speaker, found in turns if found]
    level = prose.chapter_level([paragraph for _, found in spoken for paragraph in found])
    documents = []
    for number, (speaker, found) in enumerate(spoken, 1):
        part = f"{name}, part {number}" if len(spoken) > 1 else name
        metadata = about | {"speaker": speaker} if speaker else about
        documents.append(replace(prose.document_of(part, found, level), metadata=metadata))
    return documents


def _text(node: Element, speaking: bool = False) -> str:
    tag = node.tag
    if tag in _SKIPPED:
        return ""
    if tag in ("lb", "pb", "cb", "gap", "space"):
        return _JOIN if node.get("break") == "no" else " "
    if tag in ("choice", "app") and len(node):
        return _text(next((c for c in node if c.tag in _PREFERRED), node[0]), speaking)
    is_turn = tag in ("sp", "u") and not speaking
    text = inside(node, lambda child: _text(child, speaking or is_turn), folded)
    if is_turn:
        return f"{_TURN}{_speaker(node)}{_TURN}{text}{_TURN}{_TURN}"
    if tag == "head" and _DIVISION.fullmatch(node.getparent().tag):
        depth = sum(above.tag.startswith("div") for above in node.iterancestors())
        if node.getprevious() is None or node.getprevious().tag != "head":  # not a subtitle
            return prose.heading(text, depth + 1)
    if tag in _BLOCKS:
        return PARAGRAPH + text + PARAGRAPH
    if tag == "l":
        return text + LINE
    before_mark = node.getnext() is not None and node.getnext().tag in ("pc", "c")
    touches = tag in ("w", "pc", "s") and not node.tail and node.get("join") != "right"
    return f"{text} " if touches and not before_mark else text


def _speaker(turn: Element) -> str:
    """`who` is the same in every scene, where the printed label may be cut short."""
    label = "".join(turn.xpath("speaker//text()"))
    return " ".join((turn.get("who", "").replace("#", "") or label).split()).rstrip(".:")
