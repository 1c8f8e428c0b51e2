"""Files in every format that the app reads, made from paragraphs of text."""

import csv
import html
import io
import json
import struct
import textwrap
import zipfile

import docx
import openpyxl
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

PARAGRAPHS = [
    "Zoë didn't reach the café before noon, so she walked along the river bank and counted the "
    "herons in the cold water.",
    'The naïve clerk at the bank said that the "null" entry was a mistake, and he promised to '
    "return the money on Friday.",
    "Ice covered the pond for most of the winter, while steam rose from the kitchens of the "
    "village where the bakers worked.",
]


def rows(paragraphs):
    return [["id", "year", "text"], *([n, 1990 + n, text] for n, text in enumerate(paragraphs))]


def delimited(table, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(table)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append(row)
    return saved(book)


def word(paragraphs):
    """The last paragraph stands in a table."""
    document = docx.Document()
    for text in paragraphs[:-1]:
        paragraph = document.add_paragraph(text[:2])
        paragraph.add_run(text[2:]).bold = True
    document.add_table(1, 1).cell(0, 0).text = paragraphs[-1]
    return saved(document)


def word_of(body):
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>"))
    return saved(document)


def open_document(body, styles="", kind="text"):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style", "draw", "table")
    )
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body>{body}</office:body></office:document-content>",
        }
    )


def open_spreadsheet(table):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(html.escape(str(value))) for value in row) for row in table)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    sheet = f'<table:table table:name="Notes">{body}</table:table>'
    return open_document(f"<office:spreadsheet>{sheet}</office:spreadsheet>", kind="spreadsheet")


def old_workbook(table):
    """Excel 97's records, as the only stream of a compound file with sectors of 512 bytes."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def opening(part):
        return record(0x809, struct.pack("<HH12x", 0x600, part))

    def book(sheet_start):
        name = record(0x85, struct.pack("<IHBB", sheet_start, 0, 5, 0) + b"Notes")
        return opening(0x5) + name + record(0xA)

    cells = b"".join(
        record(0x204, struct.pack("<4HB", r, c, 0, len(text), 1) + text.encode("utf-16-le"))
        for r, row in enumerate(table)
        for c, text in enumerate(map(str, row))
    )
    stream = book(len(book(0))) + opening(0x10) + cells + record(0xA)
    sectors, free, end = max(8, len(stream) // 512 + 1), -1, -2

    def entry(name, kind, child, start, size):
        fields = name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, free, child
        return struct.pack("<64sHBB3i36xiQ", *fields, start, size)

    sizes = struct.pack("<5H10x8i", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, end, 0, end, 0)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16) + sizes + bytes(4)
    chain = struct.pack(f"<{sectors + 2}i", -3, end, *range(3, sectors + 2), end)
    folder = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, 512 * sectors)
    start = header.ljust(512, b"\xff") + chain.ljust(512, b"\xff") + folder.ljust(512, b"\0")
    return start + stream.ljust(512 * sectors, b"\0")


def rich_text(paragraphs):
    text = "\\par\n".join(paragraphs)
    escaped = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in text)
    return "{\\rtf1\\ansi{\\fonttbl{\\f0 Times;}}" + escaped + "}"


def web_page(paragraphs):
    body = "".join(f"<p>{textwrap.fill(html.escape(text), 30)}</p>" for text in paragraphs)
    return (
        f"<html><head><title/></head><body><nav>Home</nav>{body}<script>x()</script></body></html>"
    )


def epub_of(chapters, extra=()):
    """A chapter is a page's body, or an image's bytes. Names run against the reading order."""
    members, items, spine = dict(extra), "", ""
    for n, chapter in zip(range(len(chapters), 0, -1), chapters, strict=True):
        is_page = isinstance(chapter, str)
        kind = "application/xhtml+xml" if is_page else "image/png"
        page = f"<html><head><title/></head><body>{chapter}</body></html>"
        members[f"book/part {n}"] = page if is_page else chapter
        items = f'<item id="c{n}" href="part%20{n}" media-type="{kind}"/>{items}'
        spine += f'<itemref idref="c{n}"/>'
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
            'container"><rootfiles><rootfile full-path="book/index.opf"/></rootfiles></container>',
            "book/index.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
        }
        | members
    )


def epub(paragraphs):
    return epub_of([f"<p>{html.escape(text)}</p>" for text in paragraphs])


def pdf(pages):
    """A page for each text. An empty text gives a page with a drawing alone, as a scan has."""
    lines = (" ".join(f"({line}) Tj T*" for line in text.splitlines()) for text in pages)
    return drawn_pdf([f"0 0 9 9 re f BT /F 9 Tf 11 TL 20 800 Td {shown} ET" for shown in lines])


def drawn_pdf(streams, encoding="/WinAnsiEncoding"):
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(streams)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(streams)} /Kids [{kids}] >>",
        f"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding {encoding} >>",
    ]
    for stream in streams:
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 842 842] "
            f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    out, places = "%PDF-1.4\n", ""
    for number, body in enumerate(objects, 1):
        places += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    index = f"xref\n0 {size}\n0000000000 65535 f \n{places}"
    end = f"trailer << /Size {size} /Root 1 0 R >>\nstartxref\n{len(out)}\n%%EOF"
    return (out + index + end).encode("cp1252")


def every_format(paragraphs=PARAGRAPHS):
    records = [{"id": n, "post": {"body": text}} for n, text in enumerate(paragraphs)]
    marked = "\n\n".join(f"> [{t[:3]}](https://example.org/x){t[3:]}" for t in paragraphs)
    tagged = [f"<p>{html.escape(text)}</p>" for text in paragraphs]
    cue = "{0}\n00:00:{0:02},000 --> 00:00:{0:02},900\n{1}\n\n".format
    token = "1\tx" + "\t_" * 8
    files = {
        "plain.txt": "\n".join(paragraphs),
        "notes.md": f"---\ntitle: Notes\n---\n{marked}",
        "page.html": web_page(paragraphs),
        "table.csv": delimited(rows(paragraphs)),
        "table.tsv": delimited(rows(paragraphs), "\t"),
        "book.xlsx": workbook(Notes=[["Field notes"], [], *rows(paragraphs)]),
        "posts.jsonl": "\n".join(map(json.dumps, records)),
        "posts.json": json.dumps({"version": 2, "data": records}, indent=1),
        "letter.docx": word(paragraphs),
        "paper.pdf": pdf(paragraphs),
        "novel.epub": epub(paragraphs),
        "essay.odt": open_document(
            f"<office:text>{''.join(tagged).replace('p>', 'text:p>')}</office:text>"
        ),
        "essay.rtf": rich_text(paragraphs),
        "book.ods": open_spreadsheet(rows(paragraphs)),
        "book.xls": old_workbook(rows(paragraphs)),
        "edition.xml": f"<TEI><text><body>{''.join(tagged)}</body></text></TEI>",
        "film.srt": "".join(cue(n, text) for n, text in enumerate(paragraphs, 1)),
        "trees.conllu": "".join(f"# text = {text}\n{token}\n\n" for text in paragraphs),
        "letter.eml": "Content-Type: text/plain; charset=utf-8\n\n" + "\n\n".join(paragraphs),
    }
    return {name: f.encode() if isinstance(f, str) else f for name, f in files.items()}
