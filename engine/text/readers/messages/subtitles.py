"""Subtitles and transcripts (SRT, WebVTT). A sentence that runs over several cues is joined."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import InputError
from engine.text.readers.decoding import Decoded, normalise_newlines
from engine.text.readers.messages.speaker_turns import Turn, read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"^[^\S\n]*{_TIME}[^\S\n]*--?>[^\S\n]*{_TIME}.*", re.MULTILINE)
_NOT_A_CUE = re.compile(r"(NOTE|STYLE|REGION)(?:\s|$)")
_WORD_TIME = re.compile(r"<[\d:.]+>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]+)>")
_NAME = re.compile(r"(?:- ?|>> ?)?([^\W\d][\w.'’-]*(?: [\w.'’()-]+){0,3}): ")
_LABEL = re.compile(r"(?:- ?|>> ?)?(.{1,80}?):\s")  # in Zoom, a name can be anything
_TAG = re.compile(r"</?(?i:[biuscvp]|lang|ruby|font|span|br|em|strong)\b[^<>]*>|\{\\[^{}]*\}|♪")
_UNSPOKEN = {
    "ruby readings": re.compile(r"<rt>([^<]*)</rt>"),
    "sounds and remarks in brackets": re.compile(r"(\[[^\[\]]*\]|\([A-Z ]+\))"),
}
_SENTENCE_END = re.compile(r"[.!?。！？؟।]\W{0,9}$")
_LONGEST_PAUSE = 2000  # milliseconds, within a sentence
_LONGEST_TURN = 300  # characters; automatic captions have no full stops


class _Line(NamedTuple):
    start: int
    end: int
    speaker: str
    text: str
    opens_cue: bool


def read_subtitles(file: File, source: Decoded) -> Content:
    left_out = LeftOut()
    lines = _with_named_speakers(list(_lines(normalise_newlines(source.text), left_out)))
    how = f"Subtitles in {source.encoding}"
    return read_turns(file, _turns(lines), how, unit="utterance").noting(left_out.sentence())


def _cues(text: str, left_out: LeftOut) -> Iterator[tuple[int, int, str]]:
    """Yield each cue's start, end and text. pysubs2 would lose lines with a number or two times."""
    timings = list(_TIMING.finditer(text))
    if not timings:
        raise InputError("It has no cues with times. If it is plain text, rename it to .txt.")
    is_vtt = text.lstrip().startswith("WEBVTT")
    preamble = text[: timings[0].start()].strip()
    is_numbered = preamble.rpartition("\n")[2].strip().isdigit()
    if not is_vtt:
        left_out.text("text before the first cue", preamble.rstrip("0123456789"))
    _without_notes(preamble, left_out)
    for timing, following in zip(timings, [*timings[1:], None], strict=True):
        body = text[timing.end() : following.start() if following else None]
        # The last line may be the number or the name of the next cue.
        above, _, last = (body[:-1] if is_vtt else body.rstrip()).rpartition("\n")
        is_name = is_vtt and not above.rpartition("\n")[2].strip() and "\n" in above
        if following and (is_name or (is_numbered and last.strip().isdigit())):
            body = above
        start, end = _milliseconds(*timing.groups("0")[:4]), _milliseconds(*timing.groups("0")[4:])
        yield start, end, (_without_notes(body, left_out) if is_vtt else body).strip()


def _without_notes(text: str, left_out: LeftOut) -> str:
    first, *others = text.split("\n\n")
    kept = [first]
    for block in others:
        if not (kind := _NOT_A_CUE.match(block.lstrip())):
            kept.append(block)
        elif kind[1] == "NOTE":
            left_out.text("notes", block.lstrip().removeprefix("NOTE"))
    return "\n".join(kept)


def _milliseconds(hours: str, minutes: str, seconds: str, fraction: str) -> int:
    return (3600 * int(hours) + 60 * int(minutes) + int(seconds)) * 1000 + int(f"{fraction:0<3}")


def _lines(text: str, left_out: LeftOut) -> Iterator[_Line]:
    rolling, last = bool(_WORD_TIME.search(text)), ""
    for start, end, cue in _cues(_WORD_TIME.sub("", text), left_out):
        speaker = ""
        for place, line in enumerate(cue.replace(r"\N", "\n").split("\n")):
            if voice := _VOICE.search(line):
                speaker = html.unescape(voice[1]).strip()
            for reason, pattern in _UNSPOKEN.items():
                pieces = pattern.split(line)
                left_out.text(reason, " ".join(pieces[1::2]))
                line = "".join(pieces[::2])
            said = html.unescape(_TAG.sub("", line)).strip()
            if rolling and said == last:
                left_out.text("lines that live captions show again", said)
            elif said:
                yield _Line(start, end, speaker, said, place == 0)
                last = said


def _with_named_speakers(lines: list[_Line]) -> list[_Line]:
    """“ANN:” names a speaker. So does “Lee, Ann (she/her):”, if most cues start in such a way."""
    openings = [_LABEL.match(line.text) for line in lines if line.opens_cue]
    counts = Counter(label[1] for label in openings if label)
    names = {label for label, count in counts.items() if count > 1 or _is_name(label)}
    is_transcript = 2 * sum(counts[name] for name in names) > len(openings)
    named: list[_Line] = []
    for line in lines:
        name = _LABEL.match(line.text)
        is_upper_case = name and name[1].isupper() and _NAME.match(line.text)
        is_listed = name and is_transcript and line.opens_cue and name[1] in names
        if name and not line.speaker and (is_upper_case or is_listed):
            line = line._replace(speaker=name[1].strip(), text=line.text[name.end() :])
        elif named and not line.speaker and not line.opens_cue and not line.text.startswith("-"):
            line = line._replace(speaker=named[-1].speaker)
        named.append(line)
    return named


def _is_name(label: str) -> bool:
    """Whether it is unlike the start of a sentence, as in “So the plan is this: …”."""
    words = re.sub(r"\([^()]*\)|\S+/\S+", "", label).split()
    return sum(word.islower() for word in words) <= 2


def _turns(lines: list[_Line]) -> Iterator[Turn]:
    groups: list[list[_Line]] = []
    for line in lines:
        if groups and _continues(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        minute, second = divmod(group[0].start // 1000, 60)
        time = f"{minute // 60:02}:{minute % 60:02}:{second:02}"
        columns = {"speaker": group[0].speaker, "time": time, "minute": str(minute)}
        yield " ".join(line.text for line in group), columns


def _continues(group: list[_Line], line: _Line) -> bool:
    last = group[-1]
    if line.text.startswith(("-", ">>")) or line.speaker not in ("", group[0].speaker):
        return False
    if line.start == last.start:
        return True
    is_open = (
        not _SENTENCE_END.search(last.text) and sum(len(x.text) for x in group) < _LONGEST_TURN
    )
    return is_open and line.text[:1].islower() and line.start - last.end < _LONGEST_PAUSE
