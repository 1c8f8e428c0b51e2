"""Splitting a document into segments, one per line, which context windows do not cross."""

import re
from itertools import pairwise
from statistics import median_high

from icu4py.breakers import SentenceBreaker

from engine.text.words.line_unwrapping import BLANK_LINE, UNSPACED, dehyphenate, unwrap
from engine.text.words.token_rule import WORDS, Rule

BOUNDARIES = ("auto", "line", "paragraph", "sentence")

_OTHER_LINE_ENDS = ("\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029")
_SAMPLE_CHARACTERS = 200_000
_WRAP_WIDTHS = range(40, 133)
_UNSPACED_WIDTHS = range(8, 133)
_UNSPACED_END = re.compile(rf"[{UNSPACED}]$")
_TERMINAL_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b\n]*(?:\a|\x1b\\)|\x1b\(B"
    r"|(?:\^\[|\\x1b|\\033|\\u001b)\[[\d;]*[mK]"  # the same, as logs spell them out
    r"|\x03\d\d?(?:,\d\d?)?|.\x08"  # IRC's colours; bold in a manual page, by striking twice
)
_STARTS_OF_CODES = ("\x1b", "\x9b", "\x03", "\x08", "^[[", "\\x1b[", "\\033[", "\\u001b[")
# Abbreviations such as titles and initials, which precede a name. ICU's lists miss “Dr.”.
_ABBREVIATION = re.compile(
    r"(?<![^\W_])(?<!['’.])(?:Dr|Dra|Dres|Drs|Mr|Mrs|Ms|Messrs|Prof|St|Ste|Mt|Rev|Hon|Gov|Sen|Rep|Gen"
    r"|Col|Capt|Lt|Sgt|Maj|MM|Mme|Mlle|Mgr|Hr|Hrn|Fr|Frl|Sr|Sra|Srta|Sig|Dott|Ing|Dhr|Mevr|Fig|Nr"
    r"|MR|MRS|DR|dr|prof|vs|cf|viz|bzw|vgl|ca|e\.g|i\.e|z\.B|d\.h|[b-z]|проф|ул|им"
    r"|[A-HJ-ZА-Ю]|(?:[A-ZА-Я]\.){1,3}(?<!U\.)(?<!U\.S\.)[A-ZА-Я])\.\s*$"
)
_BEFORE_NUMBER = re.compile(
    r"\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|[Nn]o|[Vv]ol|[Cc]h|Art|Abs|Bd|pp|al)\.\s*$"
)
_ORDINAL = re.compile(r"(?<![\w.,:])\d\d?\.\s*$")  # am 3. Oktober
_ORDINALS_WITH_STOP = ("cs", "da", "de", "fi", "hu", "is", "lv", "nb", "sh", "sk", "sl", "tr")


def one_segment_a_line(text: str, boundary: str, rule: Rule) -> str:
    """Put each segment on a line. The word rule also removes terminal codes and dehyphenates."""
    for line_end in _OTHER_LINE_ENDS:
        text = text.replace(line_end, "\n")
    cleans_up = rule.name == WORDS
    if cleans_up and any(start[0] in text and start in text for start in _STARTS_OF_CODES):
        text = _TERMINAL_CODE.sub("", text)
    if "\n" in text:
        if boundary == "paragraph" or (boundary != "line" and is_hard_wrapped(text)):
            paragraphs = BLANK_LINE.split(unwrap(text, rule.language) if cleans_up else text)
            text = "\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)
        elif cleans_up:
            text = dehyphenate(text, rule.language)
    if boundary == "sentence":
        text = "\n".join(_one_sentence_a_line(line, rule.language) for line in text.split("\n"))
    return text


def _one_sentence_a_line(line: str, language: str) -> str:
    parts = []
    for sentence, following in pairwise([*SentenceBreaker(line, "en"), ""]):
        end = sentence[-20:]
        continues = (
            _ABBREVIATION.search(end)
            or (following[:1].isdigit() and _BEFORE_NUMBER.search(end))
            or (language in _ORDINALS_WITH_STOP and _ORDINAL.search(end))
        )
        parts += [sentence, "" if continues else "\n"]
    return "".join(parts[:-1])


def is_hard_wrapped(text: str) -> bool:
    """Whether lines end because the next word did not fit, not because something ended.

    Short sentences, one a line, also have similar lengths. So the text must show that it is
    prose as well: sentences end inside lines, or paragraphs are set apart and end in a stop.
    """
    sample = text[:_SAMPLE_CHARACTERS].strip()
    paragraphs = [[line.rstrip() for line in p.split("\n")] for p in BLANK_LINE.split(sample)]
    breaks = [pair for lines in paragraphs for pair in pairwise(lines)]
    if not breaks:
        return False
    if not sample.isascii() and _is_wrapped_without_spaces([line for line, _ in breaks], sample):
        return True
    lengths = sorted(len(line) for line, _ in breaks)
    width = lengths[len(lengths) * 9 // 10]
    full = sum(len(line) + 1 + len(after.split()[0]) > 0.85 * width for line, after in breaks)
    unfinished = sum(not line.endswith((".", "!", "?")) for line, _ in breaks)
    wrapped = width in _WRAP_WIDTHS and min(full, unfinished) >= 0.7 * len(breaks)
    stops_inside = sum(bool(re.search(r"[.!?] +\w", line)) for line, _ in breaks)
    closed = sum(bool(re.search(r"[.!?]\W*$", lines[-1])) for lines in paragraphs)
    set_apart = len(paragraphs) > 1 and closed >= len(paragraphs) / 2
    return wrapped and (set_apart or stops_inside >= 0.15 * len(breaks))


def _is_wrapped_without_spaces(lines: list[str], sample: str) -> bool:
    """Detect wrapped Chinese or Japanese by its equal lines that, unlike verse, end in a letter."""
    cut = [
        sum(1 if character >= "\u3000" else 0.5 for character in line)
        for line in lines[:500]
        if _UNSPACED_END.search(line) and line[-1].isalpha()
    ]
    if len(cut) < 0.3 * len(lines[:500]) or not re.search("[。．！？]", sample):
        return False
    width = round(median_high(cut))
    return width in _UNSPACED_WIDTHS and sum(abs(n - width) <= 2 for n in cut) >= 0.7 * len(cut)
