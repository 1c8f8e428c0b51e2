import bz2
import gzip
import lzma
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import InputError
from engine.models.vectors import Vectors
from engine.storage import vector_files
from engine.storage.exports import COUNT_EXPORTS, VECTOR_EXPORTS, VECTOR_FORMATS
from engine.vocabulary import Vocabulary

WORDS = Vocabulary(["1990", "null", "café", "10\u00a0kg", "<unk>", *(f"w{n}" for n in range(60))])
VECTORS = Vectors(WORDS, np.random.default_rng(0).normal(size=(65, 7)).astype(np.float32))
TEXT = b"a 0.5 1.0\nb 2.0 3.0\nc 4.0 5.0\n"
BINARY = b"2 2\na " + np.float32([1, 2]).tobytes() + b"\nb " + np.float32([3, 4]).tobytes()


def read(data):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "v").write_bytes(data)
        return engine.read_vectors(Path(folder) / "v")


def unpacked(export, value, folder):
    with (folder / "out.zip").open("wb") as file:
        export.write(value, file)
    with ZipFile(folder / "out.zip") as archive:
        archive.extractall(folder)


@pytest.mark.parametrize("name", ["v", "v.gz"])
@pytest.mark.parametrize("format", VECTOR_FORMATS)
def test_we_and_gensim_read_back_the_same_bits(tmp_path, monkeypatch, format, name):
    from gensim.models import KeyedVectors

    monkeypatch.setattr(vector_files, "_HEAD_BYTES", 500)  # so that rows straddle blocks
    monkeypatch.setattr(vector_files, "_BLOCK_BYTES", 211)
    engine.write_vectors(VECTORS, tmp_path / name, format)
    back = engine.read_vectors(tmp_path / name)
    assert back.words == WORDS and np.array_equal(back.matrix, VECTORS.matrix) and not back.notices
    peer = KeyedVectors.load_word2vec_format(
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
        ((793712314).to_bytes(4, "little") + bytes(50), r"\.vec"),
        (b"", "a word and"),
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
