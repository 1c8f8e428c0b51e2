"""Finding candidate chapter headings, grouped into one series for each pattern."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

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
_CAPTIONS = """
    figure fig figura abbildung abb table tableau tabelle tabla plate illustration page seite
    note footnote example equation
""".split()  # noqa: SIM905
MARKED, CHAPTER_PATTERN = "marked", "chapter"
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_NUMERAL = r"(?:\d{1,4}|(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3}))(?![\w'’])"
_SPELLED = r"[^\s\d.:,!?—–]+(?: [^\s\d.:,!?—–-]+){0,2}?"
_THEN_TITLE = r"(?=\W*$|\s*[.:—–]| -)"
_EAST_ASIAN = re.compile(r"[第제]\s*(?P<number>[\d〇零一二两三四五六七八九十百千]+)\s*[章回話话장]")
_BARE = re.compile(rf"(?P<number>{_NUMERAL})(?=\W*$|\. )", re.IGNORECASE)
_LABELLED = re.compile(
    rf"(?P<label>(?:[^\W\d_]{{1,20}}(?:[.,:°] *| +)){{1,5}}?)(?:[#№] ?)?(?P<number>{_NUMERAL})",
    re.IGNORECASE,
)
_LAST_PAGE = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r")
_DECORATION = " \t\ufeff\u3000\xa0#*_=-—–~[]"
_LONGEST = 160  # characters of a heading
_LONGEST_ENTRY = 600  # the most characters in one entry of a table of contents
_SHORTEST_UNNAMED = 4000  # fewer characters under a bare number suggest pages or verses
_MOST_LABELS = 20  # each costs a pass over the text
_IN_SEQUENCE = 0.8  # the share of headings whose number must be one more than the last


class Heading(NamedTuple):
    start: int
    end: int
    title: str
    key: int | str  # its number, or else its letters; used to match a table of contents
    set_apart: bool = True


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    set_apart: bool  # whether it opens a paragraph or a page


class Series(NamedTuple):
    """The headings of one pattern."""

    pattern: str  # the words beside the number; "1", "1. Title", "I" or "I. Title" without any
    headings: list[Heading]
    likely: bool = True  # if not, they are chapters only when the user says so

    @property
    def steps(self) -> int:
        """The number of headings numbered one above the last. Numbers in words always count."""
        keys = pairwise(heading.key for heading in self.headings)
        return sum(isinstance(a, str) or isinstance(b, str) or b == a + 1 for a, b in keys)

    def runs_in_sequence(self, share: float = _IN_SEQUENCE) -> bool:
        return self.steps >= max(1, share * (len(self.headings) - 1))


class _Division:
    """Patterns for headings with one of the given words: "Chapter 12", "Zwölftes Kapitel"."""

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


def all_series(text: str, marked: Sequence[str] = ()) -> tuple[list[Series], int]:
    """Return every series of two or more headings, and the end of the text before any licence."""
    if len(text) < 40 or (text.count("\n") < 2 and text.count("\r") < 2):
        return [], len(text)
    last_page = _LAST_PAGE.search(text, max(0, len(text) - 40_000))
    end = last_page.start() if last_page else len(text)
    lines = [line for line in _lines(text[:end]) if marked or _may_be_heading(line)]
    series = [
        Series(MARKED, _marked(lines, marked, text, end)),
        *_named(lines, _CHAPTERS, text, end),
        *_named(lines, _DIVISIONS, text, end),
        *_bare(lines, text, end),
        *_labelled(lines, text, end),
    ]
    return [one for one in series if len(one.headings) > 1], end


def _lines(text: str) -> Iterator[_Line]:
    start, set_apart = 0, True
    paragraph_a_line = not _BLANK_LINE.search(text.strip())
    for line in text.splitlines(keepends=True):
        bare = line[: 2 * _LONGEST].strip().strip(_DECORATION)
        if bare:
            yield _Line(start, start + len(line), bare, set_apart)
        start, set_apart = start + len(line), paragraph_a_line or not bare or line[-1] == "\f"


def _may_be_heading(line: _Line) -> bool:
    """A cheap filter that rejects nearly all lines of a long text."""
    named = not _DIVISION_WORDS.isdisjoint(_opening(line.text)) or _EAST_ASIAN.match(line.text)
    return bool(named or _BARE.match(line.text) or _label_of(line))


def _label_of(line: _Line) -> re.Match[str] | None:
    is_short = line.set_apart and len(line.text) <= _LONGEST
    return _LABELLED.match(line.text) if is_short and not line.text[0].islower() else None


def _opening(line: str) -> list[str]:
    return line[:40].lower().replace(".", " ").replace(":", " ").split()[:4]


def _marked(lines: list[_Line], marked: Sequence[str], text: str, end: int) -> list[Heading]:
    titles = {letters_of(title): " ".join(title.split()) for title in marked if letters_of(title)}
    if not titles:
        return []
    keyed = (
        (line, letters_of(line.text)) for line in lines if line.end - line.start < 2 * _LONGEST
    )
    found = [Heading(line.start, line.end, titles[k], k) for line, k in keyed if k in titles]
    # A line of the text may read like a heading, so each is taken only as often as it is marked.
    left, kept = Counter(map(letters_of, marked)), []
    for heading in _without_contents(found, text, end):
        left[str(heading.key)] -= 1
        if left[str(heading.key)] >= 0:
            kept.append(heading)
    return _without_title_page(kept, end)


def _without_title_page(headings: list[Heading], end: int) -> list[Heading]:
    """Drop the unnumbered headings at the front that have far less text than a typical chapter."""
    sizes = [b - a for a, b in pairwise([*(heading.start for heading in headings), end])]
    for first, (heading, size) in enumerate(zip(headings, sizes, strict=True)):
        is_numbered = re.search(r"\d|^I\b|\bI$", heading.title)
        if is_numbered or len(headings) < 5 or size >= median(sizes) / 10:
            return headings[first:]
    return []


def _named(lines: list[_Line], division: _Division, text: str, end: int) -> list[Series]:
    kinds: dict[str, list[Heading]] = {}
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
        run_in = len(line.text) > _LONGEST  # unwrapping may have joined it to the text
        if spelled and (run_in or line.text[0].islower()):
            continue
        title = match[0] if run_in else " ".join(line.text.split()).rstrip(".")
        stop = line.start + len(title) if run_in else line.end
        word = CHAPTER_PATTERN if division is _CHAPTERS else min(division.words & set(opening))
        kinds.setdefault(word, []).append(Heading(line.start, stop, title, key, line.set_apart))
    return [Series(word, _chapters(_one_style(found), text, end)) for word, found in kinds.items()]


def _labelled(lines: list[_Line], text: str, end: int) -> Iterator[Series]:
    """Find series in which other words recur before a number: "OBSERVER No. 12", "Sonnet XII"."""
    kinds: dict[str, list[Heading]] = {}
    for line in lines:
        match = _label_of(line)
        if match and not match["number"].islower() and _is_title(line.text[match.end() :]):
            words = re.findall(r"\w+", match["label"].lower())
            if words[0] not in _DIVISION_WORDS and words[-1] not in _DIVISION_WORDS:
                title = " ".join(line.text.split()).rstrip(".")
                heading = Heading(line.start, line.end, title, _key(match["number"]))
                kinds.setdefault(" ".join(words), []).append(heading)
    for label, found in sorted(kinds.items(), key=lambda kind: -len(kind[1]))[:_MOST_LABELS]:
        series = Series(label, _chapters(found, text, end))
        starts = [heading.start for heading in series.headings]
        yield series._replace(
            likely=len(starts) >= 3
            and series.runs_in_sequence()
            and starts[0] < end / 2
            and median(b - a for a, b in pairwise(starts)) >= _LONGEST_ENTRY
            and label.split()[0] not in _CAPTIONS
        )


def _one_style(found: list[Heading]) -> list[Heading]:
    """In a series of numerals, allow a word only as the first: "Next chapter" has that form too."""
    spelled = [heading.key for heading in found if isinstance(heading.key, str)]
    if len(spelled) >= len(found) / 2 and len(set(spelled)) >= max(2, len(spelled) / 8):
        return found
    following = [heading.key for heading in found[1:]] + [0]
    return [
        heading if isinstance(heading.key, int) else heading._replace(key=1)
        for heading, next_key in zip(found, following, strict=True)
        if isinstance(heading.key, int) or next_key == 2
    ]


def _chapters(found: list[Heading], text: str, end: int) -> list[Heading]:
    listed = _without_contents(found, text, end)
    if sum(heading.set_apart for heading in listed) > len(listed) / 2:
        # The others only happen to open a wrapped line, unless the numbering needs them.
        keys = {heading.key for heading in listed if heading.set_apart}
        listed = [h for h in listed if h.set_apart or _is_missing(h.key, keys)]
    return [next(same) for _, same in groupby(listed, lambda h: h.key)]  # running heads repeat it


def _is_missing(key: int | str, keys: set[int | str]) -> bool:
    return isinstance(key, int) and key not in keys and bool({key - 1, key + 1} & keys)


def _is_title(rest: str, division: _Division = _CHAPTERS) -> bool:
    """Whether what follows "Chapter 12" is a title or nothing, and not the rest of a sentence."""
    rest = rest.strip()
    if rest[:1].islower() or rest[:1] in tuple(",;)") or re.match(r"\.\d", rest):
        return False
    more = (division.forms[0].match(rest, m.start()) for m in division.mention.finditer(rest))
    return not any(more)  # a table of contents on one line


def _bare(lines: list[_Line], text: str, end: int) -> Iterator[Series]:
    """Find series of numbers, alone on a line or before a title, that count up from 1."""
    kinds: dict[tuple[bool, bool], list[Heading]] = {}
    for line in lines:
        match = _BARE.match(line.text) if len(line.text) < 80 else None
        if match and not match["number"].islower():
            kind = match["number"].isdigit(), len(line.text) > match.end() + 1
            title, key = line.text.rstrip("."), _key(match["number"])
            heading = Heading(line.start, line.end, title, key, line.set_apart)
            kinds.setdefault(kind, []).append(heading)
    for (arabic, titled), found in kinds.items():
        run: list[Heading] = []
        for heading in _without_contents(found, text, end):
            if heading.set_apart and heading.key in (1, int(run[-1].key) + 1 if run else 1):
                run.append(heading)
        sizes = [b.start - a.start for a, b in pairwise(run)]
        least = _SHORTEST_UNNAMED if arabic else _LONGEST
        series = Series(("1" if arabic else "I") + (". Title" if titled else ""), run)
        # Footnotes start again from 1 all the time, and page numbers come with page breaks.
        numbers_other_things = arabic and ("\f" in text or not series.runs_in_sequence(0.7))
        enough = len({heading.key for heading in run}) >= 3 and median(sizes) >= least
        yield series._replace(likely=enough and run[0].start < end / 2 and not numbers_other_things)


def _without_contents(found: list[Heading], text: str, end: int) -> list[Heading]:
    """Remove tables of contents: runs of headings that have little text and recur later."""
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


def letters_of(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()
