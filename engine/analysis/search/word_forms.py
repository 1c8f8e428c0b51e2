"""Related forms such as `darcy's`, and the symbols that a search ignores."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from engine.analysis.search.query_matching import search
from engine.analysis.search.query_parser import as_query
from engine.errors import InputError
from engine.text.corpus import Corpus
from engine.vocabulary import plain_spelling

_MAX_TRIED_FOR_A_WORD, _MAX_TRIED, _MAX_OFFERED = 6, 18, 6
_TERM = re.compile(r"(?:\\.|[^\s|])+")
_INNER_SIGN = re.compile(r"['’@#._:]")  # these can be part of a token
_MEANINGFUL_PUNCTUATION = "%‰#@&§"


class RelatedForm(NamedTuple):
    word: str
    hits: int  # the number of hits that the form would add
    query: str  # the query extended with the form


def related_forms(corpus: Corpus, query: str) -> list[RelatedForm]:
    """Tokens that join a query word to punctuation, ordered by the hits that they would add."""
    found, forms = len(search(corpus, query)), []
    for word, wider in islice(_wider_queries(corpus, query), _MAX_TRIED):
        with suppress(InputError):  # the wider query may pass a limit
            if (more := len(search(corpus, wider)) - found) > 0:
                forms.append(RelatedForm(word, more, wider))
    return sorted(forms, key=lambda form: -form.hits)[:_MAX_OFFERED]


def ignored_signs(corpus: Corpus, query: str) -> list[str]:
    """Symbols such as `$` that are in the query but not in its tokens, apart from punctuation."""
    ignored = []
    for term in _TERM.findall(query):
        # A letter stands in for each wildcard, so that `#*` keeps its sign as `#a` does.
        kept = "".join(corpus.split(re.sub(r"[*?]", "a", term.replace("\\", ""))))
        for sign in term:
            is_sign = unicodedata.category(sign)[0] == "S" or sign in _MEANINGFUL_PUNCTUATION
            if is_sign and sign != "|" and plain_spelling(sign) not in kept:
                ignored.append(sign)
    return list(dict.fromkeys(ignored))


def _wider_queries(corpus: Corpus, query: str) -> Iterator[tuple[str, str]]:
    terms = list(_TERM.finditer(query))
    words = [corpus.split(term[0]) if not re.search(r"[*?]", term[0]) else [] for term in terms]
    seen = {word for split in words for word in split}
    for term, split in zip(terms, words, strict=True):
        if len(split) != 1:
            continue
        bare = split[0].lstrip("@#")
        forms = (
            w for w in corpus.words if bare in w and (w == bare or bare in _INNER_SIGN.split(w))
        )
        # The words are in the order of their frequency.
        for form in islice((form for form in forms if form not in seen), _MAX_TRIED_FOR_A_WORD):
            seen.add(form)
            yield form, f"{query[: term.end()]}|{as_query(form)}{query[term.end() :]}"
