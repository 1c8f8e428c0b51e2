"""The visitor's word lists, and the text that stands for one wherever a query can be typed.

That text, `list:climate#3f9a2c1b`, ends in a digest of what the list counts. A link therefore opens
for whoever has the same list, and never takes another list of the same name for it.
"""

import hashlib
import re
import secrets
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from engine.analysis.search.word_list import MAX_NAME_CHARACTERS, Query, SenseLimit, WordList
from engine.errors import InputError
from engine.text.corpus import Corpus
from ui.frame import escaping, findings, url
from ui.runtime import shelf_notes, tasks, visitor_notes

KIND = "word list"
_REFERENCE = re.compile(r"list:([^,]*)#([0-9a-f]{8})")
_MOST_VERSIONS = 500


@dataclass(frozen=True)
class SavedList:
    words: WordList
    rejected: tuple[str, ...] = ()  # suggestions that the visitor turned down
    versions: tuple[str, ...] = ()  # the digests that it had before its edits
    # Of its note. It is not the name, so that a workspace can bring a second list of that name.
    key: str = field(default_factory=lambda: secrets.token_hex(8))


def every() -> dict[str, WordList]:
    """The visitor's lists by name, oldest first."""
    return {name: each.words for name, each in saved().items()}


def saved() -> dict[str, SavedList]:
    return from_notes(visitor_notes.every(KIND))


def on_shelf() -> list[SavedList]:
    """Return the lists that the lessons on the course shelf use."""
    notes = shelf_notes.every(KIND).items()
    return [each for key, note in notes for each in from_notes({key: note}).values()]


def shelve(each: SavedList) -> None:
    shelf_notes.put(KIND, each.key, to_note(each))


def adopt(each: SavedList) -> None:
    """Add someone else's list, unless the visitor has it, so that links to it open."""
    if not any(_digests(each) <= _digests(own) for own in saved().values()):
        _write(SavedList(each.words, each.rejected, each.versions))


def named_in(text: str, lists: Iterable[SavedList]) -> list[SavedList]:
    """Return the lists to which the text refers, in their present or an earlier version."""
    return [each for each in lists if any(f"#{digest}" in text for digest in _digests(each))]


def from_notes(notes: Mapping[str, Any]) -> dict[str, SavedList]:
    found: dict[str, SavedList] = {}
    for key, note in notes.items():
        with suppress(TypeError, KeyError, InputError):  # a workspace file can hold anything
            words = WordList(note["name"], note["entries"], note["exclude"], note["senses"])
            if words.name in found:
                words = replace(words, name=free_name(words.name, found))
            rejected, versions = (tuple(map(str, note[part])) for part in ("rejected", "versions"))
            found[words.name] = SavedList(words, rejected, versions, key)
    return found


def add(*lists: WordList) -> list[WordList]:
    """Save new lists. One gets a number after its name if a different list has that name."""
    taken, added = every(), []
    for words in lists:
        if taken.get(words.name) != words:
            words = replace(words, name=free_name(words.name, taken))
            taken[words.name] = words
            _write(SavedList(words))
        added.append(words)
    return added


def free_name(name: str, taken: Collection[str]) -> str:
    stem = name[: MAX_NAME_CHARACTERS - 6]
    names = [name, *(f"{stem} {number}" for number in range(2, len(taken) + 2))]
    return next(each for each in names if each not in taken)


def update(before: SavedList, after: SavedList) -> None:
    """Save an edit, and let the address follow it."""
    old, new = before.words, after.words
    if new.name != old.name and new.name in saved():
        raise InputError(f"You already have a word list called “{new.name}”. Choose another name.")
    versions = tuple(dict.fromkeys([*before.versions, _digest(old)]))[-_MOST_VERSIONS:]
    _write(replace(after, versions=versions))
    was, now = reference(old), reference(new)
    url.put(**{name: text.replace(was, now) for name, text in url.carried().items()})


def remove(name: str) -> None:
    if each := saved().get(name):
        visitor_notes.remove(KIND, each.key)


def reference(query: Query) -> str:
    """The query as it is written in an address."""
    if isinstance(query, str):
        return query
    return f"list:{_plain_name(query.name)}#{_digest(query)}"


def in_words(text: str) -> str:
    """The text with each list's reference as the user sees it: `climate (word list)`."""
    return _REFERENCE.sub(r"\1 (word list)", text)


def showing(key: str, text: str, changed: Callable[[str], None]) -> dict[str, Any]:
    """`url.showing` for a box of queries. It shows lists by name, and reports their references."""

    def with_references(typed: str) -> None:
        # A list that is already in the box may be someone else's of the same name.
        known = [*map(reference, every().values()), *map(str.strip, text.split(","))]
        references = {in_words(each): each for each in known if is_reference(each)}
        parts = [(part, part.strip()) for part in typed.split(",")]
        changed(",".join(part.replace(bare, references.get(bare, bare)) for part, bare in parts))

    arguments = url.showing(key, text, with_references)
    st.session_state[key] = in_words(text)
    return arguments


def is_reference(text: str) -> bool:
    return _REFERENCE.fullmatch(text.strip()) is not None


def resolve(text: str) -> Query:
    """The word list that the text stands for, or else the text itself."""
    query = find(text)
    if isinstance(query, WordList) and not text.strip().endswith(_digest(query)):
        edited = f"You edited the word list {escaping.word(query.name)} after this link"
        findings.note(f"{edited} was made. Its present entries are used.")
    return query


def find(text: str) -> Query:
    """As `resolve`, but it draws nothing."""
    if not (found := _REFERENCE.fullmatch(text.strip())):
        return text
    name, digest = found.groups()
    lists = sorted(saved().values(), key=lambda each: _plain_name(each.words.name) != name)
    for each in lists:
        if _digest(each.words) == digest:
            return each.words
    for each in lists:
        if digest in each.versions:
            return each.words
    if shelved := named_in(text, on_shelf()):
        return shelved[0].words
    same_name = any(_plain_name(each.words.name) == name for each in lists)
    cause = "and yours of that name is a different one" if same_name else "which you do not have"
    raise InputError(
        f"This link needs the word list “{name}”, {cause}. Ask its owner to export it as CSV, "
        "and import that under Word lists on the Search page."
    )


def say_where_senses_are_unknown(query: Query, corpus: Corpus) -> None:
    for limit in query.senses if isinstance(query, WordList) else ():
        if unlabelled := tasks.shared(SenseLimit.judge, limit, corpus)[1]:
            findings.note(
                f"{escaping.word(limit.word)} is limited to the sense {escaping.word(limit.sense)}"
                f", but its senses were chosen in another text. Occurrences here without a sense: "
                f"{unlabelled:,}. They all count until you choose the sense in this text too."
            )


def to_note(each: SavedList) -> dict[str, Any]:
    return vars(each.words) | {"rejected": each.rejected, "versions": each.versions}


def _write(each: SavedList) -> None:
    visitor_notes.put(KIND, each.key, to_note(each))


def _digests(each: SavedList) -> set[str]:
    return {_digest(each.words), *each.versions}


def _plain_name(name: str) -> str:
    """Without commas, which separate queries, and without what JSON would escape."""
    return " ".join(re.sub(r'[,"\\]', " ", name).split())


def _digest(words: WordList) -> str:
    counted = sorted(words.entries), sorted(words.exclude), sorted(map(tuple, words.senses))
    return hashlib.sha256(ascii(counted).encode()).hexdigest()[:8]
