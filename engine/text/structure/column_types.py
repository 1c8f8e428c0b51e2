"""Type inference for metadata columns: dates, numbers, categories or identifiers."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from engine.text.corpus import Corpus
from engine.text.structure.column import Column
from engine.text.structure.dates.date_parser import (
    date_labels,
    dates_from_numbers,
    read_dates,
    resolution,
    year_label,
)

_MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown", "-", "?", ".", "n.d."}
)
_NAMES_AN_ID = re.compile(
    r"(?i:(?:^|[\W_])(?:u?u?id|idx|index|key|isbn|zip|postcode|phone)(?:_str)?$|^unnamed|^id[\W_])"
    r"|[a-z]I[dD]$|^(?i:(?:tweet|user|post|review|doc|row|response)_?id|row|#)$"
)
_ENOUGH = 0.8  # the share of non-missing values that must be dates, or numbers
# Beyond this a number counts as missing, as infinity does. Programs write 1.8e308 for "no value",
# and sums and differences of such numbers overflow.
_LARGEST = 1e300
_SAMPLE = 200
_FEW = 20  # up to this many values are categories, even if each document has its own


def read_column(corpus: Corpus, name: str, day_first: bool | None = None) -> Column:
    cells = corpus.metadata[name]
    counts = Counter(cells)
    rows = {cell: row for row, cell in enumerate(counts)}
    written = np.fromiter(map(rows.__getitem__, cells), np.int64, len(cells))
    spellings = [cell.strip() for cell in counts]
    weights = np.array(list(counts.values()))
    filled = weights * np.array([cell.lower() not in _MISSING for cell in spellings])

    def may_be(read: Callable[[Sequence[str]], np.ndarray], rows: np.ndarray) -> bool:
        """Whether part of a sample can be parsed. This avoids parsing most columns in full."""
        sample = [spellings[n] for n in rows[:: len(rows) // _SAMPLE + 1]]
        return bool(sample) and np.isnan(read(sample)).mean() <= 0.8

    def is_enough(values: np.ndarray) -> bool:
        return bool(np.count_nonzero(~np.isnan(values)) >= _ENOUGH * filled.sum())

    def ordered(kind: str, values: np.ndarray, label: Callable[..., list[str]]) -> Column:
        distinct = np.unique(values[~np.isnan(values)])
        codes = np.where(np.isnan(values), -1, np.searchsorted(distinct, values))
        return Column(name, kind, corpus.document_bounds, codes, label(distinct), distinct)

    numbers, others = None, np.flatnonzero(filled)
    if may_be(_numbers, others) and is_enough((read := _numbers(spellings))[written]):
        numbers, others = read, others[np.isnan(read[others])]
    # A few dates among numbers show that those are years or a spreadsheet's days.
    if "version" not in name.lower() and may_be(  # 1.2.10 is no date in a column of versions
        lambda some: read_dates(some, language=corpus.language).values, others
    ):
        found = read_dates(cells, day_first, _files(corpus), corpus.language)
        if is_enough(found.values):
            column = ordered("date", found.values, _date_labels)
            return replace(column, day_first=found.day_first, precision=found.precision)
    if numbers is not None and not _NAMES_AN_ID.search(name):
        dates = dates_from_numbers(numbers, name)
        if dates is not None:
            return ordered("date", dates[written], _date_labels)
        if not _are_serial(numbers, weights):
            return ordered("number", numbers[written], lambda values: [f"{v:.12g}" for v in values])
    codes, labels = _categories(spellings, weights)
    own = len(labels) > weights[codes >= 0].sum() / 2
    many = len(labels) > _FEW or numbers is not None or _NAMES_AN_ID.search(name)
    # A spreadsheet rounds long identifiers to a few values such as 5.7E+17.
    huge = numbers is not None and np.nanmax(numbers) >= 1e13
    kind = "identifier" if (own and many) or huge else "category"
    return Column(name, kind, corpus.document_bounds, codes[written], labels)


def category_key(value: str) -> str:
    """Return a key that is equal for `Green`, `green` and `Green.`, but not for `C` and `C++`."""
    key = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    return key.rstrip(" .,;:!。") or key


def _categories(spellings: list[str], weights: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Each spelling's code, and each category's commonest spelling; in a tie, the plainest."""
    rows: dict[str, int] = {"": -1}
    codes, labels = np.empty(len(spellings), np.int64), list[str]()
    keys = [category_key(spelling) for spelling in spellings]
    marked = [key != spelling.casefold() for key, spelling in zip(keys, spellings, strict=True)]
    for n in np.lexsort((np.array(marked), -weights)).tolist():
        codes[n] = code = rows.setdefault(keys[n], len(labels))
        if code == len(labels):
            labels.append(spellings[n])
    order = np.argsort(-np.bincount(codes + 1, weights)[1:], kind="stable")
    return np.r_[np.argsort(order), -1][codes], [labels[row] for row in order.tolist()]


def _numbers(spellings: Sequence[str]) -> np.ndarray:
    """Parse numbers, or give NaN. A comma is decimal unless all commas group thousands."""
    import pandas as pd

    cells = pd.Series(spellings, dtype=str).str.normalize("NFKC").str.replace("\u2212", "-")
    cells = cells.str.replace("^[$€£¥] ?| ?[%$€£¥]$", "", regex=True)
    grouped = cells.str.fullmatch(r"[-+]?[1-9]\d{0,2}([ '’]\d{3})+([.,]\d+)?")  # 1 200, 1'200
    cells = cells.mask(grouped, cells[grouped].str.replace("[ '’]", "", regex=True))
    commas = cells[cells.str.fullmatch(r"[-+]?[\d.]+,[\d,.]+")]
    if commas.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?").all():
        cells = cells.str.replace(",", "")
    else:
        cells = cells.str.replace(r"\.(\d{3})", r"\1", regex=True).str.replace(",", ".")
    numbers = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
    return np.where(np.abs(numbers) <= _LARGEST, numbers, np.nan)


def _are_serial(numbers: np.ndarray, weights: np.ndarray) -> bool:
    """Whether these are ids: too long to be amounts, or long, of equal length and all distinct."""
    numbers = numbers[~np.isnan(numbers)]
    if (numbers % 1).any() or numbers.min() < 1e5:
        return False
    one_length = int(np.log10(numbers.min())) == int(np.log10(numbers.max()))
    return bool(numbers.max() >= 1e13 or (one_length and len(numbers) == weights.sum() > _FEW))


def _files(corpus: Corpus) -> Sequence[str] | None:
    """The file that each document came from, where files hold several documents."""
    files = corpus.metadata.get("file")
    return list(files) if files is not None and len(set(files)) < len(files) else None


def _date_labels(dates: np.ndarray) -> list[str]:
    if resolution(dates) != "Y":
        return date_labels(dates)
    return [year_label(year + 1970) for year in dates.astype("datetime64[Y]").astype(int).tolist()]
