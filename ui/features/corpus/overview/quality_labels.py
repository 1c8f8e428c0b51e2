"""What each kind of data-quality finding is called, and what its fix does."""

from typing import NamedTuple


class Label(NamedTuple):
    noun: str  # of one case
    meaning: str


LABELS = {
    "drop_gutenberg": Label(
        "Project Gutenberg notice",
        "The header, the producers' credit and the licence are not part of the book. The fix "
        "removes them.",
    ),
    "drop_copies": Label(
        "duplicate document",
        "Each has the same words in the same order as an earlier document, so they are counted "
        "again. The fix keeps the first.",
    ),
    "drop_near_copies": Label(
        "near duplicate",
        "Each shares at least four fifths of its wording with an earlier document. The fix keeps "
        "the first.",
    ),
    "drop_repeated_lines": Label(
        "repeated line",
        "Each line or paragraph has the words of an earlier one. The fix keeps the first.",
    ),
    "drop_boilerplate": Label(
        "boilerplate passage",
        "These lines or sentences recur in many documents or pages, as footers and salutations "
        "do. The fix removes them everywhere.",
    ),
    "drop_other_languages": Label(
        "foreign passage",
        "The common words of each are far likelier in another language. On a short line, the "
        "language's name is a guess. The fix removes them.",
    ),
    "mend_garbled": Label(
        "garbled word",
        "A program read these in the wrong encoding. The fix restores them, and drops (∅) a "
        "word whose letters are lost. If most accents look wrong, choose another encoding under "
        "“How it was read” instead.",
    ),
    "merge_spellings": Label(
        "spelling variant",
        "The text spells these words both with and without a hyphen, which splits their counts. "
        "The fix counts each under its solid spelling. If two are different words, as “re-sign” "
        "and “resign” are, part them again under “How it was read”.",
    ),
    "paragraph_numbers": Label(
        "paragraph number", "These numbers are counted as words. The fix removes them."
    ),
    "page_codes": Label(
        "page code",
        "Page numbers, printing codes and numbers alone on a line are counted as words. The fix "
        "removes them.",
    ),
    "drop_giants": Label(
        "giant document",
        "Each is over ten times as long as three quarters of the documents, and can sway every "
        "count by itself. The fix removes them.",
    ),
    "drop_empty": Label(
        "empty document",
        "These hold no word, only spaces, signs or what the reading leaves out. The fix removes "
        "them.",
    ),
}
