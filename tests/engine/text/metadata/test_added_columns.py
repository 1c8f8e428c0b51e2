import shutil

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine.text.metadata.document_labels import document_labels
from engine.text.metadata.name_patterns import name_columns, propose_pattern
from engine.text.metadata.table_joins import match_files

SPEECHES = [("AUS", 25, 1970), ("FJI", 25, 1970), ("AUS", 26, 1971), ("TUV", 26, 1971)]
PATHS = [f"Session {n} - {year}/{who}_{n}_{year}.txt" for who, n, year in SPEECHES]
PATTERN = "{country}_{session}_{year}"
SPEAKERS = ["Ann", "Bo", "Cy", "Di"]


@pytest.fixture
def folder(tmp_path):
    for path in PATHS:
        (file := tmp_path / "un" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text("The sea rises.")
    return tmp_path / "un"


@pytest.mark.parametrize(
    "spelt",
    [
        str,
        lambda path: path.split("/")[1],
        lambda path: path.split("/")[1][:-4].lower(),
        lambda path: "C:\\data\\" + path.replace("/", "\\").replace(".txt", ".pdf"),
    ],
)
@pytest.mark.parametrize("packed", [False, True])
def test_a_table_that_names_the_files_is_their_metadata(folder, spelt, packed):
    notes = ["", "It was read aloud by a deputy of the minister", "", ""]
    table = pd.DataFrame({"doc": map(spelt, PATHS), "speaker": SPEAKERS, "comment": notes})
    table[::-1].to_csv(folder / "about.csv", index=False)
    corpus = engine.read_corpus(shutil.make_archive(folder, "zip", folder) if packed else folder)
    assert (corpus.n_tokens, corpus.metadata["speaker"]) == (12, SPEAKERS)
    assert corpus.metadata["comment"] == notes


def test_rows_and_files_without_a_partner_are_named(folder):
    names = [*PATHS[:3], "USA_25_1970.txt"]
    pd.DataFrame({"doc": names, "speaker": SPEAKERS}).to_excel(folder / "a.xlsx", index=False)
    with pytest.warns(UserWarning, match="in the table: 1 .*TUV_26.* a document: 1 .*USA_25"):
        assert engine.read_corpus(folder).metadata["speaker"] == ["Ann", "Bo", "Cy", ""]


def test_each_folder_may_have_its_own_table(tmp_path):
    for name, speakers in (("a", SPEAKERS[:2]), ("b", SPEAKERS[2:])):
        (tmp_path / name).mkdir()
        table = pd.DataFrame({"file": ["1.txt", "2.txt"], "speaker": speakers})
        table.to_csv(tmp_path / name / "about.csv", index=False)
        for file in table["file"]:
            (tmp_path / name / file).write_text("The sea rises.")
    assert engine.read_corpus(tmp_path).metadata["speaker"] == SPEAKERS


def test_a_table_of_texts_stays_one(tmp_path):
    (tmp_path / "1.txt").write_text("The sea rises.")
    (tmp_path / "a.csv").write_text("id,text\n1,We rowed out at dawn\n2,We came home at dusk\n")
    assert len(engine.read_corpus(tmp_path).document_names) == 3


def test_a_file_never_takes_the_row_of_another_folder():
    files = {"a/1.txt", "b/1.txt", "b/002.txt"}
    assert match_files(files, {"a/1.txt", "2"}) == {"a/1.txt": "a/1.txt", "b/002.txt": "2"}


@pytest.mark.parametrize(
    "names, pattern",
    [
        (PATHS, "{part 1}_{session}_{year}"),
        (["1789-Washington.txt", "1837-Van Buren.txt"], "{year}-{part 2}"),
        (["2020-01-02-a-walk.md", "2021-03-04-home.md"], "{date:date}-{part 2}"),
        (["1990/ann1.txt", "1991/bo2.txt", "1991/ann3.txt"], "{year}/{part 2}{part 3}"),
        (["Emma.txt", "Pride and Prejudice.txt"], ""),
        (["chapter1.txt", "chapter2.txt"], ""),
    ],
)
def test_a_pattern_is_proposed(names, pattern):
    assert propose_pattern(names) == pattern


@given(st.lists(st.text("aB1 _-./{}:é", min_size=1, max_size=9), min_size=1, max_size=4))
def test_any_proposal_can_be_applied(stems):
    names = [f"{stem}.txt" for stem in stems]
    if pattern := propose_pattern(names):
        assert all(map(any, name_columns(names, pattern).values()))


def test_a_name_may_hold_the_separator():
    names = ["Fiji_1990.txt", "Chad_1991.txt", "New_Zealand_1990.txt", "notes.txt"]
    assert name_columns(names, "{country}_{year}") == {
        "country": ["Fiji", "Chad", "New_Zealand", ""],
        "year": ["1990", "1991", "1990", ""],
    }


@pytest.mark.parametrize("key", [None, {"iso": "country", "year": "year"}])
def test_a_key_of_two_columns_joins_as_pandas_does(folder, key):
    table = pd.DataFrame(
        [
            (iso, float(year), f"{iso}{year}")
            for iso in ("AUS", "FJI", "TUV")
            for year in (1970, 1971)
        ],
        columns=["iso", "year", "leader"],
    )
    with pytest.warns(UserWarning, match="Rows without a document: 2"):
        corpus = engine.read_corpus(folder, name_pattern=PATTERN, metadata=table, metadata_key=key)
    expected = pd.DataFrame(SPEECHES, columns=["iso", "n", "year"]).merge(table, how="left")
    assert corpus.metadata["leader"] == list(expected["leader"])


def test_documents_share_rows_groups_and_labels(folder, tmp_path):
    (tmp_path / "seas.csv").write_text("code;sea\naus;Tasman\nfji;Koro\ntuv;Pacific\n")
    corpus = engine.read_corpus(
        folder,
        name_pattern=PATTERN,
        metadata=tmp_path / "seas.csv",
        value_groups={"bloc": ("country", {"Islands": ["FJI", "TUV"]})},
        label_columns=["sea", "bloc"],
    )
    assert document_labels(corpus, range(3)) == ["Tasman", "Koro · Islands", "Tasman"]


def test_a_table_overwrites_no_column():
    texts = pd.DataFrame({"who": ["a", "b"], "year": [1990, 1991], "text": ["x", "y"]})
    born = pd.DataFrame({"who": ["b", "a"], "year": [1950, 1940]})
    found = engine.read_corpus(texts, "text", metadata=born, metadata_key="who").metadata
    assert (found["year"], found["year (metadata)"]) == (["1990", "1991"], ["1940", "1950"])


def test_rows_are_labelled_by_who_and_when():
    table = {"id": [7, 8], "kind": ["a", "b"], "year": [1990, 1991], "speaker": ["Ann", "Bo"]}
    corpus = engine.read_corpus(pd.DataFrame(table | {"text": ["x", "y"]}), "text")
    assert document_labels(corpus, [1]) == ["Bo · 1991"]


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"name_pattern": "{a}+{b}"}, "No file name fits"),
        ({"name_pattern": "{a}_{a}"}, "a different name"),
        ({"metadata": pd.DataFrame({"a": ["x"], "b": ["y"]})}, "None of its columns"),
        ({"metadata": "missing.csv"}, "no such file"),
        (
            {"metadata": pd.DataFrame({"year": [1970, 1970], "b": [1, 2]}), "metadata_key": "year"},
            "several different rows",
        ),
        ({"value_groups": {"bloc": ("country", {"A": ["FJI"], "B": ["FJI"]})}}, "in both"),
        ({"value_groups": {"bloc": ["FJI"]}}, "must be like"),
        ({"label_columns": "speaker"}, "no column “speaker”"),
    ],
)
def test_bad_options_name_the_cause(folder, options, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.read_corpus(folder, **{"name_pattern": PATTERN} | options)
