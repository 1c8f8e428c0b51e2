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
        "Each has the same words in the same order as an earlier document, so its words are "
        "counted again. The fix keeps only the first copy.",
    ),
    "drop_near_copies": Label(
        "near duplicate",
        "Each shares at least four fifths of its wording with an earlier document. The fix keeps "
        "only the first version.",
    ),
    "drop_repeated_lines": Label(
        "repeated line",
        "Each line or paragraph has the same words as an earlier one. The fix keeps only the "
        "first.",
    ),
    "drop_boilerplate": Label(
        "boilerplate passage",
        "These lines or sentences are repeated in many documents or pages, like footers and "
        "greetings. The fix removes them everywhere.",
    ),
    "drop_other_languages": Label(
        "foreign passage",
        "Judging by their common words, these passages are in another language. On a short line, "
        "the language's name is a guess. The fix removes them.",
    ),
    "mend_garbled": Label(
        "garbled word",
        "A program read these words with the wrong character encoding. The fix restores them, "
        "and drops (∅) a word whose letters are lost. If most accents look wrong, choose another "
        "encoding under “How it was read” instead.",
    ),
    "merge_spellings": Label(
        "spelling variant",
        "The text spells these words both with and without a hyphen, which splits their counts. "
        "The fix counts each under its spelling without the hyphen. If two are different words, "
        "as “re-sign” and “resign” are, separate them again under “How it was read”.",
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
        "very long document",
        "Each is over ten times as long as three quarters of the documents are, so it can "
        "dominate the counts. The fix removes them.",
    ),
    "drop_empty": Label(
        "empty document",
        "These contain only spaces, punctuation or words that you chose to leave out. The fix "
        "removes them.",
    ),
}
