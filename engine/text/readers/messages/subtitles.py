"""Subtitles and transcripts (SRT, WebVTT). A sentence that runs over several cues is joined."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import InputError
from engine.text.readers.decoding import Decoded
from engine.text.readers.file import Content, File
from engine.text.readers.messages.turns import Turn, read_turns

_WORD_TIME = re.compile(r"<[\d:.]+>")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]+)>")
_NAME = re.compile(r"^(?:- ?|>> ?)?([^\W\d][\w.'’-]*(?: [\w.'’()-]+){0,3}): ")
_UNSPOKEN = re.compile(r"<rt>.*?</rt>|</?[a-zA-Z][^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|\([A-Z ]+\)|♪")
_SENTENCE_END = re.compile(r"[.!?。！？؟।]\W*$")
_LONGEST_PAUSE = 2000  # milliseconds, within a sentence
_LONGEST_TURN = 300  # characters; automatic captions have no full stops


class _Line(NamedTuple):
    start: int
    end: int
    speaker: str
    text: str
    opens_cue: bool


def read_subtitles(file: File, source: Decoded) -> Content:
    lines = _with_named_speakers(list(_lines(source.with_plain_line_ends())))
    how = f"Subtitles in {source.encoding}, without numbers, tags and [sounds]"
    return read_turns(file, _turns(lines), how, unit="utterance")


def _lines(text: str) -> Iterator[_Line]:
    import pysubs2

    is_vtt, rolling = text.lstrip().startswith("WEBVTT"), bool(_WORD_TIME.search(text))
    if is_vtt:  # pysubs2 would read notes, styles and the names of cues as speech
        cues = (re.search(r"(?m)^.*-->[\s\S]*", block) for block in text.split("\n\n"))
        text = _WORD_TIME.sub("", "\n\n".join(cue[0] for cue in cues if cue))
    events = pysubs2.SSAFile.from_string(text, "vtt" if is_vtt else "srt", keep_html_tags=True)
    if not events:
        raise InputError("It has no cues with times. If it is plain text, rename it to .txt.")
    last = ""
    for event in events:
        speaker = ""
        for place, line in enumerate(event.text.split(r"\N")):
            if voice := _VOICE.search(line):
                speaker = html.unescape(voice[1]).strip()
            said = html.unescape(_UNSPOKEN.sub("", line)).strip()
            if said and not (rolling and said == last):  # live captions show each line again
                yield _Line(event.start, event.end, speaker, said, place == 0)
                last = said


def _with_named_speakers(lines: list[_Line]) -> list[_Line]:
    """“ANN:” names a speaker. So does “Ann Lee:”, if most cues start in that way."""
    openings = [line.text for line in lines if line.opens_cue]
    is_transcript = 2 * sum(bool(_NAME.match(text)) for text in openings) > len(openings)
    named: list[_Line] = []
    for line in lines:
        name = _NAME.match(line.text)
        if name and not line.speaker and (name[1].isupper() or (is_transcript and line.opens_cue)):
            line = line._replace(speaker=name[1], text=line.text[name.end() :])
        elif named and not line.speaker and not line.opens_cue and not line.text.startswith("-"):
            line = line._replace(speaker=named[-1].speaker)
        named.append(line)
    return named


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
