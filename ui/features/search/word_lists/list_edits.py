"""The word list that is open in the editor. Every change to it is saved at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.analysis.search.query_parser import as_query
from engine.analysis.search.word_list import WordList
from ui.frame import saved_word_lists, url
from ui.frame.error_boundary import guard
from ui.frame.saved_word_lists import SavedList


@dataclass
class OpenList:
    """One click can run two callbacks, so each change starts from what is stored by then."""

    words: WordList
    is_saved: bool

    def save(self) -> None:
        if not self.is_saved:
            self.words, self.is_saved = saved_word_lists.add(self.words)[0], True
            url.put(q=saved_word_lists.reference(self.words))

    def stored(self) -> SavedList:
        found = saved_word_lists.saved().get(self.words.name) if self.is_saved else None
        return found or SavedList(self.words)

    def edit(self, change: Callable[[WordList], WordList]) -> None:
        self._update(lambda each: replace(each, words=change(each.words)))

    def accept(self, word: str) -> None:
        self.edit(lambda words: replace(words, entries=[*words.entries, as_query(word)]))

    def reject(self, word: str) -> None:
        self._update(lambda each: replace(each, rejected=(*dict.fromkeys([*each.rejected, word]),)))

    def keep_rejected(self, words: list[str]) -> None:
        self._update(lambda each: replace(each, rejected=tuple(words)))

    def _update(self, change: Callable[[SavedList], SavedList]) -> None:
        with guard():
            self.save()
            before = self.stored()
            saved_word_lists.update(before, after := change(before))
            self.words = after.words
