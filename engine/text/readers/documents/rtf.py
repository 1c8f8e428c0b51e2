"""Rich Text Format."""

import re

from engine.errors import InputError
from engine.text.readers.documents.prose import LINE, PARAGRAPH, assembled, heading, is_note_mark
from engine.text.readers.file import Content, File

_WORD_END = r"(?![a-zA-Z\d])"
# A stretch of hidden, deleted or raised text, up to the brace or the control word that ends it.
_SPECIAL = re.compile(
    rf"\\\\|\\(v|deleted|super){_WORD_END}"
    rf"(?:[^{{}}\\]|\\(?!(?:v0|deleted0|nosupersub|super0|plain){_WORD_END}).)*",
    re.DOTALL,
)
_BREAK = re.compile(rf"\\\\|\\(par|cell|nestcell|row|sect|page){_WORD_END} ?|\\\r?\n")
# striprtf looks for links in quadratic time, to print their addresses. A space hides them from it.
_FIELD_CODE = re.compile(r"\\fldinst(?=\{)", re.IGNORECASE)
# Ruby is a formula, which ends in “(reading),base)”.
_RUBY = re.compile(
    r"\{\\\*\\fldinst[^()]{0,300}?\bEQ \\\\\* ?jc[^()]{0,2000}+"
    r"\([^()]{0,2000}+\([^()]{0,2000}+\)[,;]([^()]{0,2000}+)\)"
)
_OUTLINE_LEVEL = re.compile(r"(?<!\\)\\outlinelevel([0-8])(?!\d) ?")
_LEVEL_FOLLOWS = "\ufde0"  # no character of any text, so it can carry the level through striprtf
_LEVEL = re.compile(rf"{_LEVEL_FOLLOWS}(\d)")
_BRACE = re.compile(r"\\.|[{}]")


def read_rtf(file: File) -> Content:
    source = file.data.decode(file.encoding or "cp1252", errors="replace").lstrip("ï»¿\ufeff \r\n")
    if not source.startswith("{\\rtf"):
        raise InputError("It is not RTF, whatever its name says. If it is text, rename it to .txt.")
    source = _RUBY.sub(_ruby_base, _FIELD_CODE.sub(r"\\fldinst ", _with_text_boxes(source)))
    source = _SPECIAL.sub(_shown, source.replace("{\\listtext", "{\\*\\listtext"))
    source = _BREAK.sub(lambda found: found[0] if found[0] == "\\\\" else r"\par\par ", source)
    blocks = _text(_OUTLINE_LEVEL.sub(rf"{_LEVEL_FOLLOWS}\1", source)).split("\n\n")
    text = PARAGRAPH.join(map(_paragraph, blocks))
    how = "RTF, without headers, footers, footnotes, comments and hidden text."
    return Content([assembled(file.name, text)], how)


def _paragraph(block: str) -> str:
    levels, text = _LEVEL.findall(block), _LEVEL.sub("", block)
    return heading(text, int(levels[-1]) + 1) if levels else text.replace("\n", LINE)


def _with_text_boxes(source: str) -> str:
    """striprtf passes over shapes, so their text is added at the end."""
    boxes, end = [], 0
    for box in re.finditer(r"\{\\shptxt", source):
        if box.start() < end:
            continue
        depth, end = 0, len(source)
        for brace in _BRACE.finditer(source, box.start()):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                end = brace.end()
                boxes.append("\\par{" + source[box.end() : end])
                break
    body, closing, rest = source.rpartition("}")
    return "".join([body, *boxes, closing, rest])


def _ruby_base(field: re.Match[str]) -> str:
    """The base, and after it the formula, which is passed over."""
    return "{" + re.sub("[{}]", "", field[1]) + "}" + field[0]


def _text(source: str) -> str:
    from striprtf.striprtf import rtf_to_text

    halves = rtf_to_text(source, errors="replace")  # RTF spells an emoji as two UTF-16 units
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _shown(stretch: re.Match[str]) -> str:
    if stretch[1] == "super":
        return " " if is_note_mark(_text(stretch[0])) else stretch[0]
    return "" if stretch[1] else stretch[0]
