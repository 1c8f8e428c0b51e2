"""Small files that take far more memory or time than their size suggests, unless read with care."""

import io
import zipfile
from pathlib import Path

SENTENCES = (
    "The river bank was covered with reeds and herons.",
    "The bank lent money to the farmer at a low rate.",
    "Ice is cold and solid, and steam is a hot gas.",
    "The farmer walked along the river to the market.",
)
LONG_TABLE, LONG_TABLE_HITS = "long-column.csv", 8000  # of the word "bank"
NUMBERS_TABLE = "extreme-numbers.csv"

_OFFICE = "http://schemas.openxmlformats.org"
_SHEET_XMLNS = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
_RELATIONS = f"{_OFFICE}/officeDocument/2006/relationships"
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def write_all(folder: Path) -> dict[str, Path]:
    """The files, by name."""
    contents = {
        "stray-cell.ods": _stray_cell(),
        "shared-string.xlsx": _repeated_shared_string(),
        "links.rtf": _links().encode(),
        "children.xml": _many_children().encode(),
        "subject.eml": _encoded_subject().encode(),
        "deep.xml": ("<a>" * 5000 + SENTENCES[0] + "</a>" * 5000).encode(),
        "deep.json": ("[" * 50_000 + f'"{SENTENCES[0]}"' + "]" * 50_000).encode(),
        LONG_TABLE: _long_column().encode(),
        NUMBERS_TABLE: _extreme_numbers().encode(),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return {name: folder / name for name in contents}


def _stray_cell() -> bytes:
    """Twenty rows, and one more cell at row 900,000, column 101."""

    def row(text: str, before: str = "") -> str:
        cell = f'<t:table-cell o:value-type="string"><x:p>{text}</x:p></t:table-cell>'
        return f"<t:table-row>{before}{cell}</t:table-row>"

    rows = [row("text"), *(row(f"{SENTENCES[n % 4]} {n}") for n in range(19))]
    rows.append('<t:table-row t:number-rows-repeated="899979"><t:table-cell/></t:table-row>')
    rows.append(row("x", '<t:table-cell t:number-columns-repeated="100"/>'))
    content = (
        f'<o:document-content xmlns:office="{_OASIS}:office:1.0" xmlns:table="{_OASIS}:table:1.0" '
        f'xmlns:text="{_OASIS}:text:1.0"><o:body><o:spreadsheet><t:table t:name="Sheet1">'
        f"{''.join(rows)}</t:table></o:spreadsheet></o:body></o:document-content>"
    )
    for short, prefix in {"o:": "office:", "t:": "table:", "x:": "text:"}.items():
        for opening in ("<", "</", " "):
            content = content.replace(opening + short, opening + prefix)
    manifest = f'<manifest:manifest xmlns:manifest="{_OASIS}:manifest:1.0"/>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return _zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": manifest})


def _repeated_shared_string() -> bytes:
    """One string of 21 kB, in each of 300,000 rows."""

    def relations(kind: str, target: str) -> str:
        return (
            f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">'
            f'<Relationship Id="rId1" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
            "</Relationships>"
        )

    text = " ".join(SENTENCES * 110)
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 300_001))
    return _zipped(
        {
            "_rels/.rels": relations("officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": relations("worksheet", "worksheets/sheet1.xml"),
            "xl/workbook.xml": f'<workbook {_SHEET_XMLNS} xmlns:r="{_RELATIONS}"><sheets>'
            '<sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>',
            "xl/sharedStrings.xml": f"<sst {_SHEET_XMLNS}><si><t>{text}</t></si></sst>",
            "xl/worksheets/sheet1.xml": f"<worksheet {_SHEET_XMLNS}><sheetData>{rows}</sheetData>"
            "</worksheet>",
        }
    )


def _links() -> str:
    link = r'{\field{\*\fldinst{HYPERLINK "http://example.org/%d"}}{\fldrslt river bank}} '
    return r"{\rtf1\ansi " + "".join(link % n for n in range(5400)) + "}"


def _many_children() -> str:
    children = "<tag>river</tag>" * 10_000
    records = (f"<record><text>{text}</text>{children}</record>" for text in SENTENCES)
    return f"<records>{''.join(records)}</records>"


def _encoded_subject() -> str:
    subject = "\n ".join(["=?utf-8?q?caf=C3=A9?="] * 9100)
    return f"From: ann@example.org\nSubject: {subject}\n\n{SENTENCES[0]}\n"


def _long_column() -> str:
    """Each hit's line would repeat a cell of 100 kB: 800 MB in all."""
    text = " ".join(SENTENCES * (LONG_TABLE_HITS // 8))
    return "text,notes\n" + "".join(f'"{n} {text}",{"note " * 20_000}\n' for n in range(4))


def _extreme_numbers() -> str:
    scores = ["1e308", "-1e308", "inf", "nan", "9" * 400, *(str(n / 2) for n in range(95))]
    rows = (f'"{SENTENCES[n % 4]} w{n}",{score}\n' for n, score in enumerate(scores))
    return "text,score\n" + "".join(rows)


def _zipped(members: dict[str, str]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()
