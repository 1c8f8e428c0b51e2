"""Count co-occurrences one row at a time.

For each word, walk its positions and add its neighbours into one dense row. That needs no hash
table and no sort of all pairs, rows are independent, and they come out in CSR's order.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from engine.compute.kernels import even_cuts, kernel, team
from engine.compute.simd import prefetch
from engine.counts.count_matrix import Counting, Counts
from engine.errors import InputError
from engine.limits import require_memory
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.vocabulary import Vocabulary

STOP = -1  # in a stream: the end of a segment
_PAIRS_PER_SLICE = 8_000_000
_LOOK_AHEAD = 8
_SORTING_COST = 24  # to sort one neighbour costs about as much as to pass this many empty groups


def count(
    corpus: Corpus,
    window: int = 5,
    weighting: str = "flat",
    min_count: int = 1,
    *,
    threads: int | None = None,
    progress: Progress = SILENT,
) -> Counts:
    """The symmetric table of how often two words share a window. See `Counting` for the rules.

    >>> from pathlib import Path
    >>> _ = Path("cat.txt").write_text("the cat sat on the mat")
    >>> counts = engine.count(engine.read_corpus("cat.txt"), window=2)
    >>> counts.matrix.shape, counts.cell("sat", "the")
    ((5, 5), 2.0)
    """
    from scipy.sparse import csr_array  # skip-gram runs without SciPy's 20 MB

    counting = Counting(window, weighting, min_count)
    size = corpus.vocabulary_size(min_count)
    frequencies = corpus.frequencies[:size]
    # Each occurrence brings 2 x window neighbours. In real text about half of them are new.
    most_cells = np.minimum(2 * window * frequencies, size)
    require_memory(
        4 * most_cells.sum() + 8 * corpus.n_tokens,
        f"Counting {size:,} words with a window of {window}",
        "Lower the window or raise the minimum count.",
    )
    stream = token_stream(corpus, size)
    first = np.concatenate([[0], np.cumsum(frequencies)])
    # Word w occurs at `positions[first[w] : first[w + 1]]` of the stream.
    positions = np.zeros(first[-1] + _LOOK_AHEAD, np.int32)
    _scatter_positions(stream, first.copy(), positions)
    weights = counting.weights()
    cuts = even_cuts(first, _PAIRS_PER_SLICE / (2 * window))
    row_cells, row_totals = np.zeros(size, np.int64), np.zeros(size)
    slices: dict[int, tuple[np.ndarray, np.ndarray, int]] = {}

    def count_slice(number: int) -> None:
        progress.step("Counting pairs", number / len(cuts))
        rows = slice(cuts[number], cuts[number + 1])
        columns = np.empty(most_cells[rows].sum(), np.int32)
        values = np.empty(len(columns), np.float32)
        starts = first[rows.start : rows.stop + 1]
        out = (columns, values, row_cells[rows], row_totals[rows])
        pairs = _count_rows(stream, positions, starts, weights, size, out)
        for cells in (columns, values):
            cells.resize(row_cells[rows].sum(), refcheck=False)
        slices[number] = (columns, values, pairs)

    with team(threads) as workers:
        workers.share(count_slice, range(len(cuts) - 1))
    pairs = sum(pairs for _, _, pairs in slices.values())
    return Counts(
        words=Vocabulary(corpus.words[:size]),
        frequencies=frequencies,
        matrix=csr_array(_joined(slices, row_cells), shape=(size, size)),
        row_totals=row_totals,
        total=float(row_totals.sum()),
        pairs=pairs,
        counting=counting,
        language=corpus.language,
    )


def token_stream(corpus: Corpus, size: int) -> np.ndarray:
    """The tokens of the `size` most frequent words, with STOP before and after every segment."""
    stream = np.empty(corpus.frequencies[:size].sum() + len(corpus.segment_bounds), np.int32)
    if not _fill_stream(corpus.tokens, corpus.segment_bounds, size, stream):
        remedy = "Lower the minimum count, or put" if size < len(corpus.words) else "Put"
        raise InputError(
            "The text has no pairs: no two words share a line, and a window stops at the boundary. "
            f"{remedy} several words on a line, or set the boundary to “paragraph”."
        )
    return stream


def _joined(
    slices: dict[int, tuple[np.ndarray, np.ndarray, int]], row_cells: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """CSR's three arrays. Each slice is freed once copied, so the table is never held twice."""
    cells = int(row_cells.sum())
    columns, values = np.empty(cells, np.int32), np.empty(cells, np.float32)
    end = 0
    for number in range(len(slices)):
        part_columns, part_values, _ = slices.pop(number)
        start, end = end, end + len(part_columns)
        columns[start:end], values[start:end] = part_columns, part_values
    bounds = np.concatenate([[0], np.cumsum(row_cells)])
    return values, columns, bounds.astype(np.int32 if cells < 2**31 else np.int64)


@kernel
def _fill_stream(tokens: np.ndarray, bounds: np.ndarray, size: int, stream: np.ndarray) -> bool:
    stream[0] = STOP
    end, has_pair = 1, False
    for segment in range(len(bounds) - 1):
        start = end
        for position in range(bounds[segment], bounds[segment + 1]):
            stream[end] = tokens[position]
            end += tokens[position] < size
        has_pair |= end - start > 1
        stream[end] = STOP
        end += 1
    return has_pair


@kernel
def _scatter_positions(stream: np.ndarray, free: np.ndarray, positions: np.ndarray) -> None:
    for position in range(len(stream)):
        word = stream[position]
        if word != STOP:
            positions[free[word]] = position
            free[word] += 1


@kernel
def _sort(values: np.ndarray, length: int) -> None:
    """Shell's sort of the first values. Numba's own allocates on every call."""
    gap = length
    while gap > 1:
        gap = 1 if gap < 12 else gap * 5 // 11
        for end in range(gap, length):
            value, place = values[end], end
            while place >= gap and values[place - gap] > value:
                values[place] = values[place - gap]
                place -= gap
            values[place] = value


@kernel
def _count_rows(
    stream: np.ndarray,
    positions: np.ndarray,
    first: np.ndarray,
    weights: np.ndarray,
    size: int,
    out: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
) -> int:
    columns, values, row_cells, row_totals = out
    row = np.zeros(size)
    seen = np.zeros(size // 64 + 1, np.uint64)  # a bit a column: read in order, it sorts the row
    lines = stream.reshape(1, len(stream))
    groups = np.empty(len(seen), np.int64)  # of `seen`, that a rare word's row touches
    written = pairs = 0
    for i in range(len(first) - 1):
        # To read all of `seen` for every word would be quadratic in the vocabulary.
        is_rare = 2 * len(weights) * (first[i + 1] - first[i]) * _SORTING_COST < len(seen)
        touched = 0
        for occurrence in range(first[i], first[i + 1]):
            prefetch(lines, 0, positions[occurrence + _LOOK_AHEAD] - len(weights))
            prefetch(lines, 0, positions[occurrence + _LOOK_AHEAD] + len(weights))
            for side in range(-1, 2, 2):
                place = positions[occurrence]
                for weight in weights:
                    place += side
                    k = stream[np.uint32(place)]
                    if k == STOP:
                        break
                    row[np.uint32(k)] += weight
                    seen[np.uint32(k >> 6)] |= np.uint64(1) << np.uint64(k & 63)
                    pairs += 1
                    if is_rare:
                        groups[touched] = k >> 6
                        touched += 1
        _sort(groups, touched)
        start = written
        for number in range(touched if is_rare else len(seen)):
            group = groups[number] if is_rare else number
            bits = seen[group]
            seen[group] = 0
            while bits:
                k = group * 64 + np.int64(trailing_zeros(bits))
                bits &= bits - np.uint64(1)
                columns[written], values[written] = k, row[k]
                row_totals[i] += row[k]
                row[k] = 0
                written += 1
        row_cells[i] = written - start
    return pairs
