"""Zoom's chat, as the app saves it or as it comes with a cloud recording."""

import re
from collections.abc import Iterator

from engine.text.readers.decoding import Decoded, normalise_newlines
from engine.text.readers.messages.speaker_turns import Turn, read_turns
from engine.text.readers.reader_types import Content, File
from engine.text.readers.skipped_content import LeftOut

# “From Ann to Everyone:” follows the language of the app.
_TO_BY_FROM = {
    "From": "to",
    "De": "a|à|para",
    "Von": "an",
    "Da": "a",
    "Van": "aan|naar",
    "Od": "do",
    "От": "кому|до|к",
    "開始": "終了|に",
}
_TIME = r"(?:\d{4}-\d\d-\d\d )?\d\d:\d\d:\d\d"
_STAMP = re.compile(
    rf"^(?P<time>{_TIME})(?:\t(?P<name>[^\t\n]{{1,100}}):\t"
    rf"|\t?[ \xa0](?P<from>{'|'.join(_TO_BY_FROM)}|(?<=\t )\S{{1,12}})\s"
    r"(?P<people>[^\n]{1,200}?)[:：](?=\s|$))",
    re.MULTILINE,
)
_REACTION = re.compile(
    r'(?s)Reacted to ".{0,100}" with .{1,20}|Removed an? .{1,20} from ".{0,100}"'
)
_REPLY = re.compile(r'(?s)Replying to ".{0,100}?":? *(?:\n|$)')
# In any language, a reply or a reaction quotes the start of an earlier message.
_EXCERPT = re.compile(r'[^"\n]{0,30}"([^\n]{10,30})(?:\.\.\.|…)"[^\n]{0,20}(?:\n|$)')


def is_zoom_chat(sample: str) -> bool:
    timed = re.findall(rf"(?m)^{_TIME}", sample)
    return bool(_STAMP.match(sample.lstrip())) and 2 * len(_STAMP.findall(sample)) > len(timed)


def read_zoom_chat(file: File, source: Decoded) -> Content:
    left_out = LeftOut()
    turns = _messages(normalise_newlines(source.text).lstrip(), left_out)
    how = f"Zoom chat in {source.encoding}"
    return read_turns(file, turns, how, skipped="reactions").noting(left_out.sentence())


def _messages(text: str, left_out: LeftOut) -> Iterator[Turn]:
    stamps = list(_STAMP.finditer(text))
    ends = [stamp.start() for stamp in stamps[1:]] + [len(text)]
    openings = set()
    for stamp, end in zip(stamps, ends, strict=True):
        said = text[stamp.end() : end].replace("\n\t", "\n").strip()
        excerpt = _EXCERPT.match(said)
        if _REACTION.fullmatch(said):
            said = ""
        elif quote := excerpt if excerpt and excerpt[1][:10] in openings else _REPLY.match(said):
            left_out.text("quotations of earlier messages", quote[0])
            said = said[quote.end() :].strip()
        openings.add(said[:10])
        yield said, {"sender": _sender(stamp), "time": stamp["time"]}


def _sender(stamp: re.Match[str]) -> str:
    if stamp["name"]:
        return stamp["name"].strip()
    to = _TO_BY_FROM.get(stamp["from"], r"\s\S+\s")  # older versions put two spaces around it
    return re.split(rf"(?i)\s(?:{to}):?\s", stamp["people"].strip())[0].strip()
