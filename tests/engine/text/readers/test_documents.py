import pytest

from engine.errors import InputError
from tests.file_builders import drawn_pdf, epub_of, open_document, pdf, word_of, zipped


def run(text, setting=""):
    return f'<w:r><w:rPr>{setting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*parts):
    return f"<w:p>{''.join(parts)}</w:p>"


RAISED = '<w:vertAlign w:val="superscript"/>'
ODT_STYLES = (
    '<style:style style:name="up"><style:text-properties style:text-position="super 58%"/>'
    '</style:style><style:style style:name="off"><style:text-properties text:display="none"/>'
    "</style:style>"
)
# The same page in each format: a drop cap, two note marks, hidden text, 1st, ruby and a text box.
LAID_OUT = {
    "a.docx": word_of(
        p('<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>', run("B"))
        + p(
            run("oats"),
            run("12", RAISED),
            run(" sail"),
            '<w:r><w:footnoteReference w:id="2"/></w:r>',
            run("unseen", "<w:vanish/>"),
            f"<w:r><w:pict><w:txbxContent>{p(run('boxed'))}</w:txbxContent></w:pict></w:r>",
            run(" 1") + run("st ", RAISED),
            f"<w:r><w:ruby><w:rt>{run('うみ')}</w:rt><w:rubyBase>{run('海')}</w:rubyBase></w:ruby></w:r>",
        )
    ),
    "a.odt": open_document(
        '<office:text><text:p>Boats<text:span text:style-name="up">12</text:span><text:s/>sail'
        "<text:note><text:note-citation>2</text:note-citation></text:note>"
        '<text:span text:style-name="off">unseen</text:span><draw:frame text:anchor-type="char">'
        "<draw:text-box><text:p>boxed</text:p></draw:text-box></draw:frame> "
        '1<text:span text:style-name="up">st</text:span> <text:ruby><text:ruby-base>海'
        "</text:ruby-base><text:ruby-text>うみ</text:ruby-text></text:ruby></text:p></office:text>",
        ODT_STYLES,
    ),
    "a.rtf": r"{\rtf1\ansi{\fonttbl{\f0 Times;}}Boats{\super 12} sail{\footnote note}{\v unseen}"
    r"{\shp{\*\shpinst{\shptxt boxed}}} 1{\super st} "
    r"{\field{\*\fldinst EQ \\* jc2 \\o\\ad(\\s\\up 9(\u12358?\u12415?),\u28023?)}{\fldrslt}}\par}",
    "a.html": '<style>.off {display: none}</style><p><img alt="B">oats<sup>12</sup> sail'
    '<a href="#n2">[2]</a><span class="off">unseen</span><i style="visibility:hidden">x</i> '
    "1<sup>st</sup> <ruby>海<rp>(</rp><rt>うみ</rt></ruby><aside>boxed</aside>",
}


@pytest.mark.parametrize("name", LAID_OUT)
def test_layout_joins_no_words(shown, name):
    assert shown(name, LAID_OUT[name]) == "Boats sail 1st 海 boxed"


def test_layout_joins_no_words_in_a_pdf(shown):
    page = (
        "BT /F 30 Tf 20 780 Td (B) Tj ET BT /F 10 Tf 42 795 Td (oats sail at dawn) Tj "
        "/F 6 Tf 4 Ts (12) Tj /F 10 Tf 0 Ts ( and come home) Tj 3 Tr (unseen) Tj 0 Tr "
        "0 -12 Td (when the light has gone from the bay) Tj ET"
    )
    assert shown("a.pdf", drawn_pdf([page])) == (
        "Boats sail at dawn and come home when the light has gone from the bay"
    )


def test_a_heading_in_a_pdf_stands_alone_after_a_full_line_or_a_list(read):
    full = "The boats went out before the light and came home late."
    pages = [["Chapter 1", "Chapter 2"] * 2, [*[full] * 5, "Chapter 2", *[full] * 5]]
    text = read("a.pdf", pdf(["\n".join(lines) for lines in pages])).documents[0].text
    assert text.splitlines().count("Chapter 2") == 3


@pytest.mark.parametrize("letters", ["/afii57415 /afii57444", "/kadeva /madeva"], ids=["ar", "hi"])
def test_a_pdf_in_a_shaped_script_warns(read, letters):
    page = "BT /F 10 Tf 20 780 Td (ABAB) Tj ET"
    content = read("a.pdf", drawn_pdf([page], f"<< /Differences [65 {letters}] >>"))
    assert "may not come out of a PDF as printed" in content.problem


OUTLINE = [(1, "Book"), (2, "Thaw"), (3, "Ice"), (0, "we row"), (2, "Flood"), (0, "at dawn")]


def outline(heading, paragraph):
    return "".join((heading if n else paragraph).format(n, t, n - 1, "#" * n) for n, t in OUTLINE)


HEADED = {
    "a.md": outline("{3} {1}\n", "{1}\n\n"),
    "a.html": outline("<h{0}>{1}</h{0}>", "<p>{1}"),
    "a.epub": epub_of([outline("<h{0}>{1}</h{0}>", "<p>{1}</p>")]),
    "a.rtf": r"{\rtf1" + outline(r"\pard\outlinelevel{2} {1}\par", r"\pard {1}\par") + "}",
    "a.docx": word_of(
        outline(p('<w:pPr><w:pStyle w:val="Heading{0}"/></w:pPr>', run("{1}")), p(run("{1}")))
    ),
    "a.odt": open_document(
        "<office:text>"
        + outline('<text:h text:outline-level="{0}">{1}</text:h>', "<text:p>{1}</text:p>")
        + "</office:text>"
    ),
}


@pytest.mark.parametrize("name", HEADED)
def test_chapters_are_the_highest_headings_that_recur(read, name):
    (document,) = read(name, HEADED[name]).documents
    assert document.text.split("\n\n") == [text for _, text in OUTLINE]
    assert document.headings == ("Thaw", "Flood")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "  \n"])
def test_markdown_loses_its_front_matter(shown, end):
    assert shown("a.md", "---\ntitle: x\n---\nwe row[^1]\n".replace("\n", end)) == "we row"


def test_epub_chapters_are_xml(read):
    book = epub_of(['<p>Thaw</p><p>we <span hidden="hidden"/>row</p>', "<p>Flood<script/></p>ends"])
    (document,) = read("a.epub", book).documents
    assert document.text.split() == ["Thaw", "we", "row", "Flood", "ends"]
    assert document.headings == ("Thaw", "Flood")


def test_an_image_in_the_spine_is_passed_over(read):
    content = read("a.epub", epub_of([b"\x89PNG\r\n\x1a\n\0\0", "<p>we row</p>"]))
    assert (content.documents[0].text, content.problem) == ("we row", "")


def encrypted(path, method):
    return {
        "META-INF/encryption.xml": "<encryption><EncryptedData>"
        f'<EncryptionMethod Algorithm="{method}"/>'
        f'<CipherData><CipherReference URI="{path}"/></CipherData></EncryptedData></encryption>'
    }


def test_only_encrypted_text_locks_a_book(shown):
    fonts = encrypted("font.bin", "http://www.idpf.org/2008/embedding")
    for extra in (fonts, {"META-INF/rights.xml": "<rights/>"}):
        assert shown("a.epub", epub_of(["<p>we row</p>"], extra)) == "we row"
    locked = encrypted("book/0.xhtml", "http://www.w3.org/2001/04/xmlenc#aes128-cbc")
    with pytest.raises(InputError, match="locked against copying"):
        shown("a.epub", epub_of(["<p>we row</p>"], locked))


def test_another_package_is_no_odt(read):
    with pytest.raises(InputError, match="cannot be opened as an OpenDocument text"):
        read("a.odt", zipped({"a.txt": "we row"}))


@pytest.mark.parametrize(
    "name, counts",
    [
        ("a.docx", ["footnote marks (1)", "hidden text (1 word)", "ruby readings (2 words)"]),
        ("a.odt", ["footnote marks (1)", "hidden text (1 word)", "ruby readings (2 words)"]),
        ("a.rtf", ["footnote marks (1)", "hidden text (1 word)", "endnotes (1 word)"]),
        ("a.html", ["footnote marks (2)", "hidden text (2 words)", "ruby readings (2 words)"]),
    ],
)
def test_the_report_counts_what_is_left_out(read, name, counts):
    how = read(name, LAID_OUT[name]).how
    assert [count for count in counts if count in how] == counts


def test_nested_parts_of_a_page_are_counted_once(read):
    page = "<nav><a>Home</a><a>About us</a><i hidden>x</i><script>a b</script></nav><p>we row"
    assert read("a.html", page).how.endswith("Left out: hidden text (1 word), menus (3 words).")
