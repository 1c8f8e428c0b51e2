import bz2
import gzip
import lzma
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import InputError
from engine.models.vectors import Vectors
from engine.storage.interchange import vector_files
from engine.storage.interchange.exports import COUNT_EXPORTS, VECTOR_EXPORTS, VECTOR_FORMATS
from engine.vocabulary import Vocabulary

WORDS = Vocabulary(["1990", "null", "café", "10\u00a0kg", "<unk>", *(f"w{n}" for n in range(60))])
VECTORS = Vectors(WORDS, np.random.default_rng(0).normal(size=(65, 7)).astype(np.float32))
TEXT = b"a 0.5 1.0\nb 2.0 3.0\nc 4.0 5.0\n"
BINARY = b"2 2\na " + np.float32([1, 2]).tobytes() + b"\nb " + np.float32([3, 4]).tobytes()


def read(data, **options):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "v").write_bytes(data)
        return engine.read_vectors(Path(folder) / "v", **options)


def unpacked(export, value, folder):
    with (folder / "out.zip").open("wb") as file:
        export.write(value, file)
    with ZipFile(folder / "out.zip") as archive:
        archive.extractall(folder)


@pytest.mark.parametrize("name", ["v", "v.gz"])
@pytest.mark.parametrize("format", VECTOR_FORMATS)
def test_we_and_gensim_read_back_the_same_bits(tmp_path, monkeypatch, format, name):
    gensim = pytest.importorskip("gensim.models")

    monkeypatch.setattr(vector_files, "_HEAD_BYTES", 500)  # so that rows straddle blocks
    monkeypatch.setattr(vector_files, "_BLOCK_BYTES", 211)
    engine.write_vectors(VECTORS, tmp_path / name, format)
    back = engine.read_vectors(tmp_path / name)
    assert back.words == WORDS and np.array_equal(back.matrix, VECTORS.matrix) and not back.notices
    peer = gensim.KeyedVectors.load_word2vec_format(
        str(tmp_path / name), binary="binary" in format, no_header=format == "glove"
    )
    nearest = [WORDS[row] for row in np.argsort(-VECTORS.cosines(VECTORS["café"]))[1:11]]
    assert [word for word, _ in peer.most_similar("café")] == nearest


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_compression_is_told_from_the_content(pack):
    assert read(pack(TEXT))["b"].tolist() == [2, 3]
    assert read(pack(BINARY))["b"].tolist() == [3, 4]
    with pytest.raises(InputError, match="cut off"):
        read(pack(TEXT)[:-9])


@pytest.mark.parametrize("limit", [1, 40, 65, 66])
@pytest.mark.parametrize("format", VECTOR_FORMATS)
def test_a_limit_keeps_the_first_words(tmp_path, monkeypatch, format, limit):
    monkeypatch.setattr(vector_files, "_HEAD_BYTES", 500)
    monkeypatch.setattr(vector_files, "_BLOCK_BYTES", 211)
    engine.write_vectors(VECTORS, tmp_path / "v", format)
    back = engine.read_vectors(tmp_path / "v", limit=limit)
    assert back.words == WORDS[:limit] and np.array_equal(back.matrix, VECTORS.matrix[:limit])
    if limit != 65:
        assert [f"first {limit} " in notice for notice in back.notices] == [True] * (limit < 65)


def test_what_follows_the_limit_is_not_read():
    assert read(TEXT + b"d 1.0", limit=3).words == ("a", "b", "c")
    assert read(BINARY[:-1], limit=1).words == ("a",)
    assert read(gzip.compress(TEXT * 200_000)[:-9], limit=2).words == ("a", "b")
    with pytest.raises(InputError, match="cut off after vector 3 of 9"):
        read(b"9 2\n" + TEXT, limit=4)
    with pytest.raises(InputError, match="limit must be between 1 and"):
        read(TEXT, limit=0)


def test_a_member_of_a_zip_is_chosen_by_name(tmp_path):
    with ZipFile(tmp_path / "v.zip", "w") as archive:
        archive.writestr("text", TEXT)
        archive.writestr("binary", BINARY)
    assert engine.read_vectors(tmp_path / "v.zip", member="binary")["b"].tolist() == [3, 4]
    with pytest.raises(InputError, match="no file “other”, but text, binary"):
        engine.read_vectors(tmp_path / "v.zip", member="other")


TABLES = {
    "a tab after the word": b"boat\t0.5 1\nnew york\t2 -3e0\n",
    "tsv": b"boat\t0.5\t1\nnew york\t2\t-3\t\n",
    "tsv with counts": b"2\t2\nboat\t0.5\t1\nnew york\t2\t-3\n",
    "csv": b"boat,0.5,1\r\nnew york, 2, -3\r\n",
    "csv, the numbers in one cell": b"boat,0.5 1\nnew york,2 -3\n",
    "semicolons, the numbers in one cell": b'boat;"0.5 1"\n"new york";"2 -3"\n',
    "csv, padded": b"boat,0.5,1,\n,,,\nnew york,2,-3,\n",
    "old Mac line ends": b"2 2\rboat 0.5 1.0\rnew york 2.0 -3.0\r",
    "csv with names": b"word,x,y\nboat,0.5,1\nnew york,2,-3\n",
    "csv, all quoted": b'"boat","0.5","1"\n"new york","2","-3"\n',
    "pandas": b",0,1\nboat,0.5,1.0\nnew york,2.0,-3.0\n",
    "pandas with row numbers": b",word,0,1\n0,boat,0.5,1.0\n1,new york,2.0,-3.0\n",
    "write.table": b'"V1" "V2"\n"boat" 0.5 1\n"new york" 2 -3\n',
    "write.table, unquoted": b"V1 V2\nboat 0.5 1.0\nnew york 2.0 -3.0\n",
    "write.csv2": b'"";"V1";"V2"\n"boat";0,5;1\n"new york";2;-3\n',
    "write.csv with row numbers": b'"","w","V1","V2"\n"1","boat",0.5,1\n"2","new york",2,-3\n',
    "aligned": b'  "V1" "V2"\n"boat"      0.5  1\n"new york"  2   -3\n',
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_give_the_same_vectors(name):
    vectors = read(TABLES[name])
    assert vectors.words == ("boat", "new york")
    assert vectors.matrix.tolist() == [[0.5, 1], [2, -3]]


@given(
    st.lists(st.text('ab,;" .', min_size=1, max_size=4), min_size=1, max_size=5, unique=True),
    st.sampled_from(",;\t"),
)
def test_what_pandas_wrote_is_read_back(words, separator):
    table = pd.DataFrame(VECTORS.matrix[: len(words)], words)
    vectors = read(table.to_csv(sep=separator).encode())
    assert list(vectors.words) == words and np.array_equal(vectors.matrix, table)


def test_punctuation_and_a_space_are_words():
    vectors = read(b'5 2\n" 0.5 1.0\n  2.0 3.0\n, 4.0 5.0\n"a" 6.0 7.0\n; 8.0 9.0\n')
    assert vectors.words == ('"', " ", ",", '"a"', ";") and vectors[" "].tolist() == [2, 3]
    assert read(TEXT + b" 6.0 7.0\n")[" "].tolist() == [6, 7]
    assert read(BINARY.replace(b"b ", b"  ")).words == ("a", " ")
    assert read(b'"V1" "V2"\n"\\"" 1 2\n"a" 3 4\n').words == ('"', "a")


def test_numbers_may_be_words():
    assert read(b"2 2\n17 0.5 1.0\n4 2.0 3.0\n").words == ("17", "4")


def test_odd_rows_are_mended_with_a_notice():
    vectors = read(b"5 2\n" + TEXT + b"route 66 1.5 2.5\n. . . 1e-3 -2\n\na 9.0 9.0")
    assert vectors.words == ("a", "b", "c", "route 66", ". . .")
    assert vectors["a"].tolist() == [0.5, 1]
    assert "announces 5" in vectors.notices[0] and "“a”" in vectors.notices[1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TEXT + b"d 1.0", "Line 4 has 2 fields"),
        (b"4 2\n" + TEXT + b"d 1.0 2.0 3.0\n", "Line 5 has 4 fields"),
        (TEXT.replace(b"3.0", b"nan"), "Line 2 .* not a finite number"),
        (b"9 2\n" + TEXT, "cut off after vector 3 of 9"),
        (BINARY[:-1], "cut off in vector 2"),
        (b"", "a word and"),
        (b"0.1 0.2 0.3\n-0.4 0.5 0.6\n", "no words"),
        (b"0.1\t0.2\n0.4\t0.5\n", "no words"),
        (b"2 3\n0.1 0.2 0.3\n0.4 0.5 0.6\n", "no words"),
        (b'"V1" "V2"\n"1" 0.1 0.2\n"2" 0.4 0.5\n', "no words"),
        (b"w,x,y\na,1,2\nb,3,4\nc,,5\n", "Line 4"),
        (TEXT.decode().encode("utf-16"), "UTF-16"),
    ],
)
def test_refusals_name_the_place(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@settings(max_examples=200)
@given(st.sampled_from([TEXT, BINARY, gzip.compress(TEXT, mtime=0)]), st.slices(40), st.binary())
def test_any_bytes_give_vectors_or_a_refusal(data, cut, inserted):
    with suppress(InputError):
        vectors = read(data[: cut.start] + inserted + data[cut.stop :])
        assert len(vectors.words) == len(vectors.matrix) and np.isfinite(vectors.norms).all()


def test_the_projector_gets_no_header(tmp_path):
    unpacked(VECTOR_EXPORTS["projector"], VECTORS, tmp_path)
    assert (tmp_path / "metadata.tsv").read_text("utf-8").split("\n") == [*WORDS, ""]
    matrix = np.loadtxt(tmp_path / "vectors.tsv", np.float32, delimiter="\t")
    assert np.array_equal(matrix, VECTORS.matrix)


def test_the_projector_gets_a_label_for_a_blank_word(tmp_path):
    vectors = Vectors(Vocabulary(["a", "\u00a0", "b"]), VECTORS.matrix[:3])
    unpacked(VECTOR_EXPORTS["projector"], vectors, tmp_path)
    assert (tmp_path / "metadata.tsv").read_text("utf-8") == "a\nU+00A0\nb\n"


def test_words_stay_distinct_without_their_spaces(tmp_path):
    engine.write_vectors(Vectors(Vocabulary(["a b", "a_b"]), VECTORS.matrix[:2]), tmp_path / "v")
    assert engine.read_vectors(tmp_path / "v").words == ("a_b_", "a_b")


def test_stanford_gets_no_unk(tmp_path):
    (tmp_path / "a.txt").write_text("<unk> a <unk>")
    corpus = engine.read_corpus(tmp_path / "a.txt", tokens="whitespace")
    unpacked(COUNT_EXPORTS["stanford"], engine.count(corpus, min_count=1), tmp_path)
    assert (tmp_path / "vocab.txt").read_text("utf-8") == "<raw_unk> 2\na 1\n"


def test_counts_for_scipy_and_stanford(corpus, tmp_path):
    from scipy.sparse import load_npz

    counts = engine.count(corpus, window=2, weighting="harmonic")
    for export in COUNT_EXPORTS.values():
        unpacked(export, counts, tmp_path)
    assert (load_npz(tmp_path / "counts.npz") != counts.matrix).nnz == 0
    assert (tmp_path / "words.txt").read_text("utf-8").split() == list(counts.words)
    assert (tmp_path / "vocab.txt").read_text("utf-8").startswith("the 5\ndog 2\n")
    dense = np.zeros(counts.matrix.shape)
    for word, context, count in np.fromfile(tmp_path / "cooccurrence.bin", "<i4,<i4,<f8"):
        dense[word - 1, context - 1] += count
    assert np.array_equal(dense, counts.matrix.toarray())
