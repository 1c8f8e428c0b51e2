"""The data-quality checks. Each finding names the reading option that fixes it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from engine.analysis_registry import analysis
from engine.progress import SILENT, Progress
from engine.text.corpus import Corpus
from engine.text.data_quality.boilerplate import FEW_DOCUMENTS, boilerplate, gutenberg_wrappers
from engine.text.data_quality.foreign_passages import foreign_passages
from engine.text.data_quality.mojibake import garbled_chunks
from engine.text.data_quality.near_duplicates import nearly_copied_from, repeated_lines
from engine.text.data_quality.regex_matches import page_codes, paragraph_numbers
from engine.text.data_quality.spans import cut_out, forget_documents, mask_of, runs_of, text_of
from engine.text.language import LANGUAGES
from engine.text.spelling_variants import places_of_variants, spelling_variants
from engine.text.structure.duplicates import originals

if TYPE_CHECKING:
    import pandas as pd

CUTS = (
    "drop_gutenberg",
    "drop_copies",
    "drop_boilerplate",
    "drop_near_copies",
    "drop_repeated_lines",
    "drop_other_languages",
    "drop_giants",
    "drop_empty",
)
_GIANT_TOKENS, _GIANT_FACTOR, _GIANT_SHARE, _GIANT_ANYWAY = 300, 10, 0.01, 50
_FEWEST_FOR_GIANTS = 5
_QUOTED = 60  # tokens
_CONTEXT = 6  # tokens on either side of a case that is only a word or two


@dataclass(frozen=True, eq=False)
class QualityIssue:
    option: str  # the field of `Reading`
    documents: np.ndarray  # (cases,)
    starts: np.ndarray  # (cases,) positions
    ends: np.ndarray
    originals: np.ndarray | None = None  # (cases,) the document that each duplicate repeats
    remarks: Sequence[str] = ()  # (cases,) a passage's language, a code, or how a word is respelt
    value: bool | tuple = True  # the option's value: True, or patterns or spellings to add
    name: str = ""  # tells apart the findings that share an option

    @property
    def kind(self) -> str:
        return self.name or self.option

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def tokens(self) -> int:
        return int((self.ends - self.starts).sum())

    def table(self, corpus: Corpus, cases: slice = slice(None)) -> pd.DataFrame:
        """Return a row for each case: document, tokens, text, and the original or a remark."""
        import pandas as pd

        names, bounds = corpus.document_names, corpus.document_bounds
        documents, starts, ends = self.documents[cases], self.starts[cases], self.ends[cases]
        sizes = ends - starts
        if self.option not in CUTS:
            starts = np.maximum(starts - _CONTEXT, bounds[documents])
            ends = np.minimum(ends + _CONTEXT, bounds[documents + 1])
        columns = {
            "document": [names[number] for number in documents],
            "tokens": sizes,
            "text": [text_of(corpus, a, b, _QUOTED) for a, b in zip(starts, ends, strict=True)],
        }
        if self.originals is not None:
            firsts = self.originals[cases]
            columns["repeats"] = [names[number] for number in firsts]
            columns["original"] = [
                text_of(corpus, bounds[n], bounds[n + 1], _QUOTED) for n in firsts
            ]
        if self.remarks:
            columns["remark"] = list(self.remarks[cases])
        return pd.DataFrame(columns)


@analysis(
    "The text was checked for duplicates, boilerplate, other languages, garbled characters, "
    "spelling variants, paragraph numbers, page codes and empty or very long documents."
)
def find_oddities(
    corpus: Corpus, lines: Sequence[str] = (), *, progress: Progress = SILENT
) -> list[QualityIssue]:
    """Find the corpus's data-quality issues, with their cases. `lines` are known boilerplate.

    >>> corpus = engine.sample("four-sentences").corpus()
    >>> found = measures.find_oddities(corpus, lines=["the owl hunts at night"])
    >>> [(issue.option, len(issue), issue.tokens) for issue in found]
    [('drop_boilerplate', 1, 5)]
    """
    options = set(CUTS)
    if len(corpus.document_names) >= FEW_DOCUMENTS:  # then documents are what is repeated
        options.remove("drop_repeated_lines")
    found = [*_cuts(corpus, options, lines, progress), _garbled(corpus), _variants(corpus)]
    found += _numbering(corpus)
    return [issue for issue in found if len(issue)]


def apply_fix(
    corpus: Corpus,
    options: Collection[str],
    lines: Sequence[str] = (),
    progress: Progress = SILENT,
) -> Corpus:
    """Remove the text that is found by the checks named in `options`, a subset of `CUTS`.

    Removing text can uncover more, such as two near duplicates each closest to a third. So this is
    repeated until nothing is found.
    """
    rounds = 0
    while options:
        part, rounds = progress.part(1 - 0.5**rounds, 1 - 0.5 ** (rounds + 1)), rounds + 1
        unwanted = np.zeros(corpus.n_tokens, bool)
        for issue in _cuts(corpus, options, lines, part):
            unwanted |= mask_of(corpus.n_tokens, issue.starts, issue.ends)
        if not unwanted.any():
            break
        corpus = cut_out(corpus, unwanted)
    if "drop_empty" in options:
        corpus = forget_documents(corpus, np.diff(corpus.document_bounds) == 0)
    return corpus


def _cuts(
    corpus: Corpus, options: Collection[str], lines: Sequence[str], progress: Progress
) -> Iterator[QualityIssue]:
    bounds, sizes = corpus.document_bounds, np.diff(corpus.document_bounds)
    progress.step("Looking for duplicates", 0)
    sources = originals(corpus)
    is_duplicate = sources != np.arange(len(sources))
    wrappers = gutenberg_wrappers(corpus)
    if "drop_gutenberg" in options:
        yield _of_spans("drop_gutenberg", corpus, *runs_of(wrappers, bounds))
    if "drop_copies" in options:
        yield _of_documents("drop_copies", corpus, is_duplicate, sources)
    if {"drop_boilerplate", "drop_near_copies", "drop_repeated_lines"} & {*options}:
        progress.step("Looking for boilerplate", 0.1)
        recurring = boilerplate(corpus, is_duplicate, lines) | wrappers
        explained = recurring | np.repeat(is_duplicate, sizes)
        if "drop_boilerplate" in options:
            yield _of_spans("drop_boilerplate", corpus, *runs_of(recurring & ~wrappers, bounds))
        if "drop_near_copies" in options:
            near = nearly_copied_from(corpus, explained, progress.part(0.3, 0.7))
            explained |= np.repeat(near >= 0, sizes)
            yield _of_documents("drop_near_copies", corpus, near >= 0, near)
        if "drop_repeated_lines" in options:
            repeats = runs_of(repeated_lines(corpus) & ~explained, corpus.segment_bounds)
            yield _of_spans("drop_repeated_lines", corpus, *repeats)
    if "drop_other_languages" in options:
        progress.step("Looking for other languages", 0.7)
        starts, ends, codes = foreign_passages(corpus)
        own = ~(recurring if "drop_boilerplate" in options else wrappers)[starts]
        names = [LANGUAGES[code] for code in compress(codes, own)]
        yield _of_spans("drop_other_languages", corpus, starts[own], ends[own], names)
    if "drop_giants" in options:
        yield _of_documents("drop_giants", corpus, _are_length_outliers(sizes))
    if "drop_empty" in options:
        yield _of_documents("drop_empty", corpus, sizes == 0)


def _are_length_outliers(sizes: np.ndarray) -> np.ndarray:
    """Mark documents far above the upper quartile in length, and long enough to skew the counts."""
    if np.count_nonzero(sizes) < _FEWEST_FOR_GIANTS:
        return np.zeros(len(sizes), bool)
    factors = sizes / np.quantile(sizes[sizes > 0], 0.75, method="lower")
    is_influential = (sizes >= _GIANT_SHARE * sizes.sum()) | (factors >= _GIANT_ANYWAY)
    return (sizes >= _GIANT_TOKENS) & (factors >= _GIANT_FACTOR) & is_influential


def _garbled(corpus: Corpus) -> QualityIssue:
    chunks = garbled_chunks(corpus.text)
    places = re.finditer(rb"\S+", corpus.text) if chunks else ()
    found = [place for place in places if place[0] in chunks]
    spans = np.array([place.span() for place in found], np.uint32).reshape(-1, 2)
    starts, ends = corpus.token_starts.searchsorted(spans.T)
    for case in np.flatnonzero(starts == ends):  # it has no token, so a neighbour is shown
        opens_line = b"\n" in corpus.text[corpus.token_starts[starts[case] - 1] : spans[case, 0]]
        starts[case] -= starts[case] == corpus.n_tokens or (starts[case] > 0 and not opens_line)
        ends[case] = starts[case] + 1
    remarks = [f"{place[0].decode()[:40]} → {chunks[place[0]][:40] or '∅'}" for place in found]
    return _of_spans("mend_garbled", corpus, starts, ends, remarks)


def _variants(corpus: Corpus) -> QualityIssue:
    spellings = spelling_variants(corpus)
    starts, ends, variants = places_of_variants(corpus, spellings)
    remarks = [f"{variant} → {spellings[variant]}" for variant in variants]
    found = _of_spans("merge_spellings", corpus, starts, ends, remarks)
    return replace(found, value=tuple(spellings.items()))


def _numbering(corpus: Corpus) -> Iterator[QualityIssue]:
    for name, find in {"paragraph_numbers": paragraph_numbers, "page_codes": page_codes}.items():
        starts, ends, patterns = find(corpus)
        written = [corpus.written(a, b - 1) for a, b in zip(starts, ends, strict=True)]
        found = _of_spans("drop_patterns", corpus, starts, ends, written)
        yield replace(found, value=patterns, name=name)


def _of_spans(
    option: str, corpus: Corpus, starts: np.ndarray, ends: np.ndarray, remarks: Sequence[str] = ()
) -> QualityIssue:
    return QualityIssue(option, corpus.document_of(starts), starts, ends, remarks=remarks)


def _of_documents(
    option: str, corpus: Corpus, mask: np.ndarray, sources: np.ndarray | None = None
) -> QualityIssue:
    numbers, bounds = np.flatnonzero(mask), corpus.document_bounds
    firsts = None if sources is None else sources[numbers]
    return QualityIssue(option, numbers, bounds[numbers], bounds[numbers + 1], firsts)
