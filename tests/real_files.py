"""Files in every format that the app reads, made from paragraphs of text."""

import csv
import html
import io
import json
import textwrap
import zipfile

import docx
import openpyxl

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


def web_page(paragraphs):
    body = "".join(f"<p>{textwrap.fill(html.escape(text), 30)}</p>" for text in paragraphs)
    return (
        f"<html><head><title/></head><body><nav>Home</nav>{body}<script>x()</script></body></html>"
    )


def epub(paragraphs):
    """The chapters' names and the manifest run against the reading order."""
    numbers = range(len(paragraphs), 0, -1)
    items = "".join(f'<item id="c{n}" href="part%20{n}.xhtml"/>' for n in sorted(numbers))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    chapters = zip(numbers, paragraphs, strict=True)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
            'container"><rootfiles><rootfile full-path="book/index.opf"/></rootfiles></container>',
            "book/index.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
        }
        | {f"book/part {n}.xhtml": web_page([text]) for n, text in chapters}
    )


def pdf(pages):
    """A page for each text. An empty text gives a page with a drawing alone, as a scan has."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for text in pages:
        lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
        stream = f"0 0 9 9 re f BT /F 9 Tf 11 TL 20 800 Td {lines} ET"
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
    }
    return {name: f.encode() if isinstance(f, str) else f for name, f in files.items()}
