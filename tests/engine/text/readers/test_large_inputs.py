"""Shapes on which a reader could take quadratic time or memory, or overflow the stack."""

import tracemalloc

import pytest

from engine.errors import InputError
from engine.text.readers.documents.xml_tree import MAX_DEPTH


def test_rtf_with_many_links_on_one_line(shown):
    link = r'{\field{\*\fldinst{HYPERLINK "https://example.org/a"}}{\fldrslt{\ul ferry}}} '
    assert shown("a.rtf", r"{\rtf1 " + link * 3000 + "}").split() == ["ferry"] * 3000


def test_xml_records_with_many_short_children(read):
    record = f"<post><id>1</id>{'<tag>sea gull</tag>' * 5000}</post>"
    documents = read("a.xml", f"<posts>{record * 2}</posts>").documents
    assert [document.text for document in documents] == ["\n".join(["sea gull"] * 5000)] * 2


@pytest.mark.parametrize("header", ["Subject", "From", "Date", "Content-Type"])
def test_a_long_encoded_header_takes_little_memory(read, header):
    mail = f"{header}: {'=?utf-8?q?=C3=A9t=C3=A9?= ' * 2000}\n\nwe row"
    read("a.eml", "Subject: the imports come first\n\nwe row")
    tracemalloc.start()
    (document,) = read("a.eml", mail).documents
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (document.text, peak < 100 * len(mail)) == ("we row", True)
    if header == "Subject":
        assert document.metadata["subject"] == "été" * 2000


@pytest.mark.parametrize("start, end", [("<a><b>", "</b></a>"), ("<TEI><text>", "</text></TEI>")])
def test_xml_is_read_to_the_stated_depth(read, shown, start, end):
    def nested(depth):
        return start + "<hi>" * (depth - 2) + "we row" + "</hi>" * (depth - 2) + end

    assert shown("a.xml", nested(MAX_DEPTH)) == "we row"
    for depth in (MAX_DEPTH + 1, 5000):
        with pytest.raises(InputError, match=f"nested more than {MAX_DEPTH} levels"):
            read("a.xml", nested(depth))
