"""Rich Text Format."""

import re
from collections.abc import Iterator

from engine.errors import InputError
from engine.text.readers.documents.marked_text import LINE, PARAGRAPH, assembled, heading
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import NOTE_MARKS, LeftOut, is_note_mark

_WORD_END = r"(?![a-zA-Z\d])"
# A span of hidden, deleted or superscript text, up to the brace or control word that ends it.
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
_LEVEL_FOLLOWS = "\ufde0"  # a noncharacter, which carries the heading level through striprtf
_LEVEL = re.compile(rf"{_LEVEL_FOLLOWS}(\d)")
_BRACE = re.compile(r"\\.|[{}]")
# The groups whose text striprtf skips.
_SKIPPED = {
    "footnote": "footnotes and endnotes",
    "(?:header|footer)[lrf]?": "headers and footers",
    "annotation": "comments",
}
# striprtf searches each line of the font table in quadratic time.
_FONT_END = re.compile(r"(?<=[\w};]);(?=\}?\{?\\f\d)")


def read_rtf(file: File) -> Content:
    source = file.data.decode(file.encoding or "cp1252", errors="replace").lstrip("ï»¿\ufeff \r\n")
    if not source.startswith("{\\rtf"):
        raise InputError("It is not RTF, whatever its name says. If it is text, rename it to .txt.")
    left_out = LeftOut()
    for name, reason in _SKIPPED.items():
        for group in _groups(source, name):
            left_out.text(reason, _text("{" + _BREAK.sub(" ", group)))
    source = _FONT_END.sub(";\n", source)
    source, rubies = _RUBY.subn(
        _ruby_base, _FIELD_CODE.sub(r"\\fldinst ", _with_text_boxes(source))
    )
    source, numbers = re.subn(r"\{\\listtext", r"{\\*\\listtext", source)
    left_out.items("ruby readings", rubies)
    left_out.items("list numbers", numbers)
    source = _SPECIAL.sub(lambda span: _shown(span, left_out), source)
    source = _BREAK.sub(lambda found: found[0] if found[0] == "\\\\" else r"\par\par ", source)
    blocks = _text(_OUTLINE_LEVEL.sub(rf"{_LEVEL_FOLLOWS}\1", source)).split("\n\n")
    text = PARAGRAPH.join(map(_paragraph, blocks))
    return Content([assembled(file.name, text)], "RTF.").noting(left_out.sentence())


def _paragraph(block: str) -> str:
    levels, text = _LEVEL.findall(block), _LEVEL.sub("", block)
    return heading(text, int(levels[-1]) + 1) if levels else text.replace("\n", LINE)


def _groups(source: str, name: str) -> Iterator[str]:
    """Yield the content of each outermost group with that control word, with its closing brace."""
    end = 0
    for group in re.finditer(rf"\{{(?:\\\*)?\\{name}{_WORD_END}", source):
        if group.start() < end:
            continue
        depth, end = 0, len(source)
        for brace in _BRACE.finditer(source, group.start()):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                end = brace.end()
                yield source[group.end() : end]
                break


def _with_text_boxes(source: str) -> str:
    """Append the content of text boxes to the document, because striprtf skips shapes."""
    boxes = ["\\par{" + box for box in _groups(source, "shptxt")]
    body, closing, rest = source.rpartition("}")
    return "".join([body, *boxes, closing, rest])


def _ruby_base(field: re.Match[str]) -> str:
    """Put a ruby's base text before its field, which striprtf skips."""
    return "{" + re.sub("[{}]", "", field[1]) + "}" + field[0]


def _text(source: str) -> str:
    from striprtf.striprtf import rtf_to_text

    halves = rtf_to_text(source, errors="replace")  # RTF spells an emoji as two UTF-16 units
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _shown(span: re.Match[str], left_out: LeftOut) -> str:
    if not span[1]:
        return span[0]
    text = _text(span[0])
    if span[1] != "super":
        left_out.text("hidden text" if span[1] == "v" else "tracked deletions", text)
        return ""
    if is_note_mark(text):
        left_out.items(NOTE_MARKS)
        return " "
    return span[0]
