"""A reader for plain text, which also detects other formats that are saved as .txt."""

import re

from engine.errors import InputError
from engine.limits import TooLarge
from engine.text.document import Document
from engine.text.readers.decoding import Decoded, normalise_newlines
from engine.text.readers.messages.mail import is_mailbox, read_mail
from engine.text.readers.messages.whatsapp import is_whatsapp, read_whatsapp
from engine.text.readers.messages.zoom import is_zoom_chat, read_zoom_chat
from engine.text.readers.reader_types import Content, File
from engine.text.readers.services.bibliographies import is_references, read_references
from engine.text.readers.tables.delimited import is_table, read_delimited

_SAMPLE_CHARACTERS = 20_000
_MARKED_SHARE = 0.04  # of the sample's characters; a tag that prose quotes stays far below
_RENAME = "Save it under a name that ends in {}.".format
_REMOVE = "Remove the marks first."
# For each kind of markup: its name, a pattern that detects it, and advice for the user.
_MARKUP = (
    ("RTF", r"\A\{\\rtf[\s\S]*", _RENAME(".rtf")),
    ("subtitles", r"\d\d:\d\d[.,]\d{3} --> [\d:.,]+", _RENAME(".srt or .vtt")),
    ("CoNLL-U", r"(?m)^\d+(?:\t[^\t\n]+){9}$", _RENAME(".conllu")),
    ("HTML or XML", r"</[\w:]+>|<[\w:]+ [\w:-]+=[^<>]*>", _RENAME(".html or .xml")),
    ("JSON", r'[{,]\s*"[^"\n]{1,40}":\s*["\[{\dtfn]', _RENAME(".json")),
    (
        "mail",
        r"(?mi)^(?:Message-ID|MIME-Version|Received|Content-(?:Type|Transfer-Encoding)): .*",
        _RENAME(".eml"),
    ),
    ("Markdown", r"\]\((?:https?:|[./#])[^\s)]*\)|(?m:^#{2,6} .*)", _RENAME(".md")),
    (
        "a chat or a log",
        r"(?m)^\W{0,2}\d{1,4}[./-]\d\d?[./-]\d{1,4}\W{1,4}\d\d?:\d\d",
        "Use the app's own export, or make it a table with the times in a column.",
    ),
    ("LaTeX", r"\\[a-zA-Z]{2,}(?:\[[^\]\n]*\])?\{[^{}\n]*\}", _REMOVE),
    ("wiki markup", r"\[\[[^\[\]\n]+\]\]|\{\{[^{}\n]+\}\}", _REMOVE),
    (
        "text with a tag on each word",
        r"(?:(?<!\S)[^\s/_]{1,40}[/_](?:[A-Za-z][\w$+*-]{0,9}|[.,:])\s+){4}"
        r"|\([A-Z$]{2,5} [^\s()]+\)+\s+(?=\()"
        r"|(?m:^\S+(?:[ \t]\S+){0,3}[ \t]"
        r"(?:O|[BI]-[A-Z]+|NN[SP]?|VB[DGNPZ]?|DT|NOUN|VERB)\b\S*$)",
        _REMOVE,
    ),
)


def read_plain(file: File, source: Decoded) -> Content:
    sample = normalise_newlines(source.text[:_SAMPLE_CHARACTERS])
    if is_whatsapp(sample):
        return read_whatsapp(file, source)
    if is_zoom_chat(sample):
        return read_zoom_chat(file, source)
    if is_mailbox(file.data):
        return read_mail(file)
    if is_references(sample):
        return read_references(file, source)
    warning = _markup_warning(sample)
    if is_table(sample, file):
        try:
            return read_delimited(file, source, "\t")
        except TooLarge:
            raise
        except InputError as error:
            warning = f"It looks like a table, but all of it was read as text. {error}"
    return Content([Document(file.name, source.text)], f"Plain text in {source.encoding}.", warning)


def _markup_warning(sample: str) -> str:
    for kind, mark, advice in _MARKUP:
        found = re.findall(mark, sample)
        if sum(map(len, found)) > _MARKED_SHARE * len(sample) and (len(found) > 1 or kind == "RTF"):
            return f"It looks like {kind}, whose marks were counted as words. {advice}"
    return ""
