import json

import pytest

from engine.errors import InputError

POLISH = "Żółta łódź płynie wzdłuż brzegu"


@pytest.mark.parametrize(
    "written, meant",
    [
        ("salt &amp;amp; pepper &lt;3", "salt & pepper <3"),
        ("na&iuml;ve &#8216;guess&#x2019;", "naïve ‘guess’"),
        ("a cafÃ© thatâ€™s open", "a café that’s open"),
        ("R&D at AT&T in SÃO PAULO, x?a=1&copy=2", "R&D at AT&T in SÃO PAULO, x?a=1&copy=2"),
    ],
)
def test_cells_and_records_are_decoded(turns, written, meant):
    assert turns("a.csv", f'text,by\n"{written}","{written}"') == [(meant, meant)]
    assert turns("a.jsonl", json.dumps({"text": written, "by": written})) == [(meant, meant)]


@pytest.mark.parametrize(
    "name, page, encoding",
    [
        ("a.html", '<meta charset="{}"><p>{}', "iso-8859-2"),
        ("a.htm", '<meta http-equiv=Content-Type content="text/html; charset={}">{}', "cp852"),
        ("a.xml", '<?xml version="1.0" encoding="{}"?><note>{}</note>', "windows-1250"),
        ("a.eml", "Content-Type: text/plain; charset={}\n\n{}", "iso-8859-13"),
    ],
)
def test_a_declared_charset_counts(read, name, page, encoding):
    content = read(name, page.format(encoding, POLISH).encode(encoding))
    assert (content.documents[0].text, content.problem) == (POLISH, "")


def test_a_page_in_latin_1_is_read_as_browsers_read_it(shown):
    assert shown("a.html", '<meta charset="iso-8859-1">“œuvre”'.encode("cp1252")) == "“œuvre”"


def test_colour_codes_make_no_binary_file(shown):
    assert "froze" in shown("a.txt", "\x1b[32mit\x1b[0m froze")


def test_a_bad_byte_costs_one_word_and_is_shown(read):
    content = read("a.txt", "süß\n".encode() + b"gr\xfcn und gut", encoding="utf-8")
    assert content.documents[0].text == "süß\ngr\ufffdn und gut"
    assert (
        content.problem
        == "Characters that are not valid utf-8: 1, the first in “gr\ufffdn und gut”."
    )


def test_a_wholly_wrong_encoding_is_refused(read):
    with pytest.raises(InputError, match="Choose another encoding"):
        read("a.txt", "лодки уходят рано".encode("cp1251"), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
@pytest.mark.parametrize("start", ["BMW", "MZ", "OTTO", "ID3"])
def test_a_text_may_start_like_a_binary_file(shown, start, encoding):
    text = f"{start} hat für die Händler in München größere Pläne als früher."
    assert shown("a.txt", text.encode(encoding)) == text


def test_the_report_names_the_encoding(read):
    sure = read("a.txt", "el niño come \ufffd")
    assert read("a.txt", "plain").how == "Plain text in ascii."
    assert (sure.how, sure.problem) == ("Plain text in utf-8.", "")


@pytest.mark.parametrize(
    "kind, line",
    [
        ("HTML or XML", '<p class="a">the boats</p>'),
        ("subtitles", "1\n00:00:01,000 --> 00:00:02,000\nthe boats\n"),
        ("JSON", '{"text": "the boats"}'),
        ("LaTeX", r"the \emph{boats} go out"),
        ("CoNLL-U", "1\tboats\tboat\tNOUN\t_\t_\t0\troot\t_\t_"),
        ("text with a tag on each word", "the/DT boats/NNS go/VBP out/RP ./."),
        ("a chat or a log", "2024-05-01 10:15:00 INFO the boats go out"),
    ],
)
def test_markup_in_plain_text_gets_a_warning(read, kind, line):
    assert f"looks like {kind}" in read("a.txt", f"{line}\n" * 5).problem


def test_prose_may_quote_a_tag(read):
    assert not read(
        "a.txt", "Either/or, and/or: he ended it with </p>. " + "So it goes. " * 20
    ).problem
