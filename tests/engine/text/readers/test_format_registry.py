import io
import json
import textwrap
import zipfile
from contextlib import suppress

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.text.archives import list_files
from engine.text.corpus_loader import Reading, make_corpus, read_corpus, read_files
from engine.text.readers.documents.html_markdown import visible_text
from engine.text.readers.format_registry import FORMATS
from tests import file_builders

FILES = file_builders.every_format()
PACKED = {"a.zip": file_builders.zipped(FILES)}
SUFFIXES = [
    *(kind.suffixes[0][1:] for kind in FORMATS),
    "tsv",
    "zip",
    "gz",
    "bz2",
    "xz",
    "tar",
    "tgz",
    "bin",
]
EXPECTED = [
    "zoë didn't reach the café before noon so she walked along the river bank and counted the "
    "herons in the cold water",
    "the naïve clerk at the bank said that the null entry was a mistake and he promised to "
    "return the money on friday",
    "ice covered the pond for most of the winter while steam rose from the kitchens of the "
    "village where the bakers worked",
]


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_words(file, lines, name):
    assert lines(read_corpus([file(name.upper(), FILES[name])])) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_encodings_are_detected(file, lines, encoding):
    text = "\r\n".join(file_builders.PARAGRAPHS).replace("'", "’")
    assert lines(read_corpus(file("a.txt", text.encode(encoding)))) == EXPECTED


def test_the_whole_file_decides_its_encoding(file):
    path = file("a.txt", "the bank of the river\n" * 20_000 + "café")
    assert read_corpus(path).frequency("café") == 1


def test_a_chosen_encoding_is_used_and_checked(file):
    path = file("a.txt", "où est la fête".encode("mac_roman"))
    assert read_corpus(path, encoding="mac_roman").frequency("fête") == 1
    with pytest.warns(UserWarning, match="not valid utf-8: 2, the first in “o� est"):
        read_corpus(path, encoding="utf-8")
    with pytest.raises(InputError, match="no encoding"):
        read_corpus(path, encoding="klingon")


@pytest.mark.parametrize(
    "html, text",
    [
        ("<p>ri<b>ver</b>\n bank</p><p>x &amp; y</p>", "river bank\n\nx & y"),
        ("<table><tr><td>a</td><td>b</td></table>c<br>d", "a\n\nb\n\nc\nd"),
        ("<pre>one\ntwo</pre><!-- no --><nav><svg><style>x</style></svg>no</nav>", "one\ntwo"),
        ("<ruby>漢<rt>kan</rt></ruby><div hidden><p>no</p></div>", "漢"),
        ("<font>" * 400 + "deep", "deep"),
    ],
    ids=["inline", "cells", "unseen", "hidden", "unclosed"],
)
def test_html_gives_what_a_browser_shows(html, text):
    assert visible_text(html) == text


def test_word_reads_tracked_changes_as_accepted(file, lines):
    document = docx.Document()
    paragraph = document.add_paragraph("the ")._p
    paragraph.append(
        parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>old</w:delText></w:r></w:del>")
    )
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>new</w:t></w:r></w:ins>"))
    assert lines(read_corpus(file("a.docx", file_builders.saved(document)))) == ["the new"]


def test_pdf_mends_broken_words_and_names_pages_without_text(file, lines):
    path = file("a.pdf", file_builders.pdf(["the long em-\nbankment", ""]))
    with pytest.warns(UserWarning, match="No text on 1 of 2 pages"):
        assert lines(read_corpus(path)) == ["the long embankment"]


def test_pdf_lines_become_paragraphs(file, lines):
    wrapped = [textwrap.fill(text, 45) for text in file_builders.PARAGRAPHS[:2]]
    page = "\n".join(["Notes", *wrapped, "Page 1"])
    corpus = read_corpus(file("a.pdf", file_builders.pdf([page])))
    assert lines(corpus) == ["notes", *EXPECTED[:2], "page 1"]


def test_half_an_emoji_in_json_is_harmless(file, lines):
    path = file("a.jsonl", json.dumps({"text": "so glad \ud83d", "by": "\ud83d"}))
    corpus = read_corpus(path, boundary="sentence")
    assert lines(corpus) == ["so glad"]
    assert corpus.metadata == {"by": ["?"]}


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("empty.txt", b"", "empty"),
        ("blank.txt", b" \n\n", "no text"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ("photo.JPG", b"anything", "picture"),
        ("scan.pdf", file_builders.pdf(["", ""]), "no text, only pictures"),
        ("cut.docx", FILES["letter.docx"][:900], "damaged"),
        ("old.doc", b"text", "Save it as .docx"),
        ("bad.jsonl", b'{"text": "a"}\n{"text": ', "Line 2 is not valid JSON"),
        ("deep.json", b"[" * 100_000, "cannot be opened as JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(file, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_corpus([file(name, content)])


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Any other exception than an InputError fails the test."""
    path = tmp_path_factory.mktemp("any") / "file"

    def read(name, content):
        path.write_bytes(content)
        with suppress(InputError):
            documents, reports = read_files([(name, path)], Reading())
            assert sum(report.documents for report in reports) == len(documents)
            corpus = make_corpus(documents, Reading(boundary="sentence", drop_boilerplate=True))
            assert corpus.frequencies.sum() == corpus.n_tokens > 0

    return read


SYNTAX = st.lists(st.sampled_from([*'ab1é ,;\t"\n\r{}[]:<>/\0', "text", "<p>", "<pre>"])).map(
    "".join
)


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(content=st.binary() | st.text().map(str.encode) | SYNTAX.map(str.encode))
def test_any_bytes_give_a_corpus_or_a_message(check, suffix, content):
    check(f"a.{suffix}", content)


def damaged(content, draw):
    start = draw(st.integers(0, len(content)))
    patch = draw(st.binary(max_size=4))
    return content[:start] + patch + content[start + draw(st.sampled_from([len(patch), 10**6])) :]


@pytest.mark.parametrize("name", FILES | PACKED)
@settings(max_examples=15)
@given(data=st.data())
def test_a_damaged_file_gives_a_corpus_or_a_message(check, name, data):
    check(name, damaged((FILES | PACKED)[name], data.draw))


@pytest.mark.parametrize(
    "name", ["book.xlsx", "book.ods", "letter.docx", "essay.odt", "novel.epub"]
)
@settings(max_examples=10)
@given(data=st.data())
def test_a_damaged_part_gives_a_corpus_or_a_message(check, name, data):
    with zipfile.ZipFile(io.BytesIO(FILES[name])) as package:
        parts = {part: package.read(part) for part in package.namelist()}
    part = data.draw(st.sampled_from(sorted(parts)))
    check(name, file_builders.zipped(parts | {part: damaged(parts[part], data.draw)}))


def test_the_report_says_how_each_file_was_read(file):
    paths = [file(name, FILES[name]) for name in ("plain.txt", "table.tsv")]
    _, reports = read_files(list_files(paths), Reading())
    assert [(report.documents, report.how) for report in reports] == [
        (1, "Plain text in utf-8."),
        (3, "Table in utf-8, separated by tabs. The text is in “text”."),
    ]
