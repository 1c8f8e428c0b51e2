import json
from dataclasses import asdict, fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.text import phrase_detection
from engine.text.corpus_loader import Reading, make_corpus
from engine.text.data_quality.boilerplate import headers_and_footers
from engine.text.document import Document
from engine.text.import_report import FileReport, Report
from engine.text.metadata_options import MetadataTable

TEXT = "The bank lent 1,000 in 1990.\nThe Bank of the 1990s"
FILLER = " ".join(f"w{n}" for n in range(200))
CITY = f"{FILLER}\n" + "".join(f"in New York City w{n} of the\n" for n in range(6))
ENGLISH_STOP_WORDS = {"language": "en", "drop_stop_words": True}
CHANGED = Reading(
    "a",
    "whitespace",
    False,
    "line",
    "cp1252",
    "drop",
    3,
    ("x",),
    *[True] * 3,
    language="de",
    drop_stop_words=True,
    join_forms=True,
    emoji=True,
    header=True,
    drop_near_copies=True,
    drop_repeated_lines=True,
    drop_other_languages=True,
    drop_giants=True,
    drop_empty=True,
    mend_garbled=True,
    chapters="",
    drop_gutenberg=False,
    merge_spellings={"colour": "color"},
    drop_patterns=r"\d+",
    join_tables=False,
    name_pattern="{year}",
    metadata=(MetadataTable.of("a.csv", {"year": ["1990"], "era": ["late"]}, "year"),),
    value_groups={"decade": ("year", {"1990s": [1990]})},
    label_columns="year",
)


def corpus_of(*texts, **options):
    return make_corpus([Document(str(n), t) for n, t in enumerate(texts)], Reading(**options))


@pytest.mark.parametrize(
    "options, expected",
    [
        ({}, "the bank lent 1,000 in 1990|the bank of the 1990s"),
        ({"numbers": "drop"}, "the bank lent in|the bank of the 1990s"),
        ({"numbers": "merge"}, "the bank lent <number> in <number>|the bank of the 1990s"),
        ({**ENGLISH_STOP_WORDS, "lowercase": False}, "bank lent 1,000 1990|Bank 1990s"),
        ({"drop_frequent": 2}, "lent 1,000 in 1990|of 1990s"),
        ({"drop_words": ["THE", "lent", "absent"]}, "bank 1,000 in 1990|bank of 1990s"),
    ],
)
def test_cleaning(lines, options, expected):
    assert lines(corpus_of(TEXT, **options)) == expected.split("|")


def test_positions_lead_back_to_the_text_after_cleaning():
    corpus = corpus_of(TEXT, numbers="merge", **ENGLISH_STOP_WORDS)
    assert corpus.written(0, 3) == "bank lent 1,000 in 1990"


def test_dropping_everything_names_the_cause():
    with pytest.raises(InputError, match="without the stop words"):
        corpus_of("of the", **ENGLISH_STOP_WORDS)


def test_phrases_are_joined_and_keep_their_spelling(lines):
    corpus = corpus_of(CITY + "New. York, new\nyork new_york_city", phrases=True)
    assert lines(corpus)[-3:] == [
        "in new_york_city w5 of the",
        "new york new",
        "york new_york_city",
    ]
    assert corpus.frequency("new_york_city") == 7
    first = corpus.positions("new_york_city")[0]
    assert corpus.written(first, first) == "New York City"


def test_the_phrase_score_on_paper():
    # 100 tokens, 5 of them the pair. With 20 of each word: ln(.05/.04) / -ln .05 = 0.07.
    # With 10 of each: ln(.05/.01) / -ln .05 = 0.54.
    for alone, joined in [(15, 0), (5, 5)]:
        text = "red wine\n" * 5 + "red\nwine\n" * alone + "x\n" * (90 - 2 * alone)
        assert corpus_of(text, phrases=True).frequency("red_wine") == joined


def test_dropped_words_make_no_phrases():
    text = FILLER + "\nbread and butter" * 9
    assert "bread_butter" not in corpus_of(text, phrases=True, **ENGLISH_STOP_WORDS).words


@given(
    st.lists(st.sampled_from(["p q r", "q r", "r p", "s", "t.", "\n"]), min_size=20, max_size=80)
)
def test_phrases_lose_no_word_whatever_the_block_size(lines, parts):
    text = " ".join([FILLER, *parts])
    joined = corpus_of(text, phrases=True)
    assert [line.replace("_", " ") for line in lines(joined)] == lines(corpus_of(text))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(phrase_detection, "_BLOCK", 7)
        assert np.array_equal(corpus_of(text, phrases=True).tokens, joined.tokens)


@pytest.mark.parametrize("lowercase", [True, False])
def test_duplicates_are_dropped(lowercase):
    texts = ["The river bank", "ice", "the  river\nbank ", "The river, bank! http://t.co/a"]
    assert corpus_of(*texts, drop_copies=True, lowercase=lowercase).document_names == ["0", "1"]


def test_duplicates_make_no_phrase():
    assert (
        "red_wine" not in corpus_of(FILLER, *["red wine"] * 9, phrases=True, drop_copies=True).words
    )


@pytest.mark.parametrize("as_pages", [False, True])
def test_a_shared_footer_is_found_and_dropped(lines, as_pages):
    texts = [f"{word}\nThank you\nAll rights reserved by Acme" for word in ("ice", "steam", "gas")]
    texts = ["\f".join(texts)] if as_pages else texts
    assert headers_and_footers([Document("a", t) for t in texts]) == (
        "All rights reserved by Acme",
    )
    assert lines(corpus_of(*texts, drop_boilerplate=True))[:3] == ["ice", "thank you", "steam"]


def test_options_and_reports_survive_json():
    report = Report((FileReport("a", columns=("x",)),), ("c",))
    old = {"copies": 1, "examples": [["b", "a"]], "gutenberg": 0, "lines": ["c"]}
    assert Report.from_json({"files": [{"name": "a", "columns": ["x"]}], "repeats": old}) == report
    assert Report.from_json(json.loads(json.dumps(asdict(report)))) == report
    assert Reading.from_json(json.loads(json.dumps(asdict(CHANGED)))) == CHANGED


def test_every_option_is_named_when_it_differs():
    assert len(set(CHANGED.differences(Reading()))) == len(fields(Reading))
    assert Reading(phrases=True).differences(Reading()) == ["phrases"]


@pytest.mark.parametrize("option", ["tokens", "boundary", "numbers"])
def test_a_wrong_option_is_named(option):
    with pytest.raises(InputError, match=f"{option} must be one of"):
        Reading(**{option: "wrong"})
