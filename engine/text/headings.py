"""Where a document's chapters begin: at the headings that its format marks, or at "Chapter 12".

Headings are only looked at. The text stays as it is, so no count depends on them.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from engine.text.document import Document

_CHAPTER = """
    chapter chap chapitre kapitel kapittel kapitola kapitulli capitolo capítulo capitulo capítol
    capitolul caput hoofdstuk rozdział fejezet luku kafli peatükk nodaļa skyrius poglavje poglavlje
    bölüm bab kabanata chương ĉapitro глава розділ раздел поглавље κεφάλαιο κεφαλαιο الفصل فصل פרק
    अध्याय অধ্যায় அத்தியாயம் บทที่ باب
"""
_OTHER_DIVISION = """
    stave canto chant gesang letter lettre brief carta lettera book livre buch libro livro boek
    книга act acte akt aufzug acto atto part partie teil parte deel часть section lesson episode
"""
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_NUMERAL = r"(?:\d{1,4}|(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3}))(?![\w'’])"
_SPELLED = r"[^\s\d.:,!?—–]+(?: [^\s\d.:,!?—–-]+){0,2}?"
_THEN_TITLE = r"(?=\W*$|\s*[.:—–]| -)"
_EAST_ASIAN = re.compile(r"[第제]\s*(?P<number>[\d〇零一二两三四五六七八九十百千]+)\s*[章回話话장]")
_BARE = re.compile(rf"(?P<number>{_NUMERAL})(?=\W*$|\. )", re.IGNORECASE)
_LAST_PAGE = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG")
_DECORATION = " \t\ufeff\u3000\xa0#*_=-—–~[]"
_LONGEST = 160  # characters of a heading
_LONGEST_ENTRY = 600  # characters that a table of contents may spend on one chapter
_SHORTEST_UNNAMED = 4000  # characters under a bare number; with fewer, it numbers pages or verses


class _Heading(NamedTuple):
    start: int
    end: int
    title: str
    key: int | str  # its number, or failing that its letters: the same in a table of contents
    set_apart: bool = True


class _Division:
    """The lines that one of some words makes a heading: "Chapter 12", "Zwölftes Kapitel"."""

    def __init__(self, words: str) -> None:
        self.words = frozenset(words.split())
        word = f"(?:{'|'.join(sorted(self.words, key=len, reverse=True))})"
        forms = [
            rf"{word}\.?\s*(?P<number>{_NUMERAL})",
            rf"(?P<number>{_NUMERAL})\.?\s+{word}(?!\w)",
            rf"{word} (?P<number>{_SPELLED}){_THEN_TITLE}",
            rf"(?P<number>{_SPELLED}) {word}{_THEN_TITLE}",
        ]
        self.forms = [re.compile(form, re.IGNORECASE) for form in forms]
        self.mention = re.compile(rf"(?<!\w){word}", re.IGNORECASE)


_CHAPTERS, _DIVISIONS = _Division(_CHAPTER), _Division(_OTHER_DIVISION)
_DIVISION_WORDS = _CHAPTERS.words | _DIVISIONS.words


def find_headings(text: str, marked: Sequence[str] = ()) -> list[tuple[int, str]]:
    """Each chapter's first character and title. An empty title ends the last chapter.

    `marked` are the headings that the format names. One heading alone divides nothing.
    """
    if len(text) < 40 or (text.count("\n") < 2 and text.count("\r") < 2):
        return []
    last_page = _LAST_PAGE.search(text, max(0, len(text) - 40_000))
    end = last_page.start() if last_page else len(text)
    lines = [line for line in _lines(text[:end]) if marked or _may_be_heading(line.text)]
    named = _named(lines, _CHAPTERS, text, end)
    found = max(_marked(lines, marked, text, end), named, key=len)
    if len(found) < 2:
        found = max(_named(lines, _DIVISIONS, text, end), _bare(lines, text, end), key=len)
    if len(found) < 2:
        return []
    return [(h.start, h.title) for h in found] + ([(end, "")] if last_page else [])


def placed_headings(
    documents: Sequence[Document], text: bytes, starts: Sequence[int]
) -> tuple[tuple[int, str], ...]:
    """All documents' headings, as bytes into the text in which they were joined at `starts`."""
    placed = []
    for document, (start, end) in zip(documents, pairwise(starts), strict=True):
        if found := find_headings(document.text, document.headings):
            moved = _carried_over(found, document.text, text[start:end].decode())
            placed += [(start + byte, title) for byte, title in moved]
    return tuple(placed)


def _carried_over(headings: list[tuple[int, str]], text: str, to: str) -> list[tuple[int, str]]:
    """The headings of `text`, as bytes into the same text with other line ends and hyphens."""
    moved, character, byte, after = [], 0, 0, 0
    for start, title in headings:
        letters = re.sub(r"[\W_]", "", text[start : start + len(title) + 80])
        for length in (len(title) + 30, len(re.sub(r"[\W_]", "", title)) or 30):
            if found := re.compile(r"[\W_]*".join(letters[:length])).search(to, after):
                byte += len(to[character : found.start()].encode(errors="replace"))
                character, after = found.start(), found.start() + 1
                moved.append((byte, title))
                break
    return moved


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    set_apart: bool  # whether a blank line or a page break stands above it


def _lines(text: str) -> Iterator[_Line]:
    start, set_apart = 0, True
    for line in text.splitlines(keepends=True):
        bare = line[: 2 * _LONGEST].strip().strip(_DECORATION)
        if bare:
            yield _Line(start, start + len(line), bare, set_apart)
        start, set_apart = start + len(line), not bare or line[-1] == "\f"


def _may_be_heading(line: str) -> bool:
    """A quick first look, which nearly all lines of a long text fail."""
    named = not _DIVISION_WORDS.isdisjoint(_opening(line))
    return named or bool(_BARE.match(line) or _EAST_ASIAN.match(line))


def _opening(line: str) -> list[str]:
    return line[:40].lower().replace(".", " ").replace(":", " ").split()[:4]


def _marked(lines: list[_Line], marked: Sequence[str], text: str, end: int) -> list[_Heading]:
    titles = {_letters(title): " ".join(title.split()) for title in marked if _letters(title)}
    if not titles:
        return []
    keyed = ((line, _letters(line.text)) for line in lines if line.end - line.start < 2 * _LONGEST)
    found = [_Heading(line.start, line.end, titles[k], k) for line, k in keyed if k in titles]
    # A line of the text may read like a heading, so each is taken only as often as it is marked.
    left, kept = Counter(map(_letters, marked)), []
    for heading in _without_contents(found, text, end):
        left[str(heading.key)] -= 1
        if left[str(heading.key)] >= 0:
            kept.append(heading)
    return kept


def _named(lines: list[_Line], division: _Division, text: str, end: int) -> list[_Heading]:
    kinds: dict[str, list[_Heading]] = {}
    for line in lines:
        opening = _opening(line.text)
        asian = _EAST_ASIAN.match(line.text) if division is _CHAPTERS else None
        if not asian and division.words.isdisjoint(opening):
            continue
        match = asian or next(filter(None, (f.match(line.text) for f in division.forms)), None)
        if match is None or not _is_title(line.text[match.end() :], division):
            continue
        key = _key(match["number"])
        spelled = isinstance(key, str) and not asian
        run_in = len(line.text) > _LONGEST  # a reading by paragraphs may join it to the text
        if spelled and (run_in or line.text[0].islower()):
            continue
        title = match[0] if run_in else " ".join(line.text.split()).rstrip(".")
        stop = line.start + len(title) if run_in else line.end
        word = "" if division is _CHAPTERS else min(division.words & set(opening))
        kinds.setdefault(word, []).append(_Heading(line.start, stop, title, key, line.set_apart))
    series = (_chapters(_one_style(found), text, end) for found in kinds.values())
    return max(series, key=len, default=[])


def _one_style(found: list[_Heading]) -> list[_Heading]:
    """Among numbers only a first may be spelled, as "Next chapter" has the same form."""
    spelled = [heading.key for heading in found if isinstance(heading.key, str)]
    if len(spelled) >= len(found) / 2 and len(set(spelled)) >= max(2, len(spelled) / 8):
        return found
    following = [heading.key for heading in found[1:]] + [0]
    return [
        heading if isinstance(heading.key, int) else heading._replace(key=1)
        for heading, next_key in zip(found, following, strict=True)
        if isinstance(heading.key, int) or next_key == 2
    ]


def _chapters(found: list[_Heading], text: str, end: int) -> list[_Heading]:
    listed = _without_contents(found, text, end)
    if sum(heading.set_apart for heading in listed) > len(listed) / 2:
        # The others only happen to open a wrapped line, unless the numbering needs them.
        keys = {heading.key for heading in listed if heading.set_apart}
        listed = [h for h in listed if h.set_apart or _is_missing(h.key, keys)]
    return [next(same) for _, same in groupby(listed, lambda h: h.key)]  # running heads repeat it


def _is_missing(key: int | str, keys: set[int | str]) -> bool:
    return isinstance(key, int) and key not in keys and bool({key - 1, key + 1} & keys)


def _is_title(rest: str, division: _Division) -> bool:
    """Whether what follows "Chapter 12" is a title or nothing, and not the rest of a sentence."""
    rest = rest.strip()
    if rest[:1].islower() or rest[:1] in tuple(",;)") or re.match(r"\.\d", rest):
        return False
    more = (division.forms[0].match(rest, m.start()) for m in division.mention.finditer(rest))
    return not any(more)  # a table of contents on one line


def _bare(lines: list[_Line], text: str, end: int) -> list[_Heading]:
    """Numbers alone on a line, or before a title, that count up from 1."""
    kinds: dict[tuple[bool, bool], list[_Heading]] = {}
    for line in lines:
        match = _BARE.match(line.text) if len(line.text) < 80 else None
        if match and not match["number"].islower():
            kind = match["number"].isdigit(), len(line.text) > match.end() + 1
            title, key = line.text.rstrip("."), _key(match["number"])
            heading = _Heading(line.start, line.end, title, key, line.set_apart)
            kinds.setdefault(kind, []).append(heading)
    runs = []
    for (arabic, _), found in kinds.items():
        run: list[_Heading] = []
        for heading in _without_contents(found, text, end):
            if heading.set_apart and heading.key in (1, int(run[-1].key) + 1 if run else 1):
                run.append(heading)
        sizes = [b.start - a.start for a, b in pairwise(run)]
        least = _SHORTEST_UNNAMED if arabic else _LONGEST
        numbers_pages = arabic and "\f" in text
        if len({h.key for h in run}) >= 3 and median(sizes) >= least and not numbers_pages:
            runs.append(run)
    # Stories with titles hold numbered scenes, which start again from 1.
    return max(runs, key=lambda run: len({heading.key for heading in run}), default=[])


def _without_contents(found: list[_Heading], text: str, end: int) -> list[_Heading]:
    """A table of contents is a streak of headings with little under them, which come again."""
    if not found:
        return []
    ends = [heading.start for heading in found[1:]] + [end]
    sizes = [len(text[h.end : stop].strip()) for h, stop in zip(found, ends, strict=True)]
    little = min(_LONGEST_ENTRY, sum(size**2 for size in sizes) / max(sum(sizes), 1) / 4)
    times, listed = Counter(heading.key for heading in found), set()
    for small, group in groupby(range(len(found)), lambda n: sizes[n] <= little):
        streak = list(group)
        keys = [found[n].key for n in streak]
        again = sum(times[key] > 1 for key in keys) > len(keys) / 2
        empty = len(streak) > 1 and not any(sizes[n] for n in streak)
        opens = streak[0] == 0 or keys[0] == 1 or len(streak) > 2
        if not small or not (empty or (again and opens and (len(keys) > 1 or len(found) == 4))):
            continue
        listed.update(streak)
        if streak[-1] + 1 < len(found):  # the last entry has the preface under it
            key = found[streak[-1] + 1].key
            follows = isinstance(keys[-1], int) and key == keys[-1] + 1
            if follows or (again and times[key] > 1 and key not in (1, *keys)):
                listed.add(streak[-1] + 1)
    return [heading for n, heading in enumerate(found) if sizes[n] and n not in listed]


def _key(number: str) -> int | str:
    number = number.lower()
    if number.isdecimal():
        return int(number)
    if not set(number) <= set(_ROMAN) or not re.fullmatch(_NUMERAL, number):
        return number
    values = [_ROMAN[letter] for letter in number]
    return sum(-v if v < after else v for v, after in pairwise([*values, 0]))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()
