"""Words to leave out or to merge: stop words and numbers."""

from collections.abc import Iterable

import numpy as np

from engine.errors import InputError
from engine.limits import require_memory
from engine.text.corpus import Corpus

NUMBER = "<number>"

_ENGLISH = """
    a an the this that these those each every either neither some any no all both few many much
    more most other others another such own same several
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how whether
    am is are was were be been being have has had having do does did doing
    can cannot could may might must shall should will would
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
    she'll it's they're they've they'd they'll that's there's what's who's let's isn't aren't wasn't
    weren't hasn't haven't hadn't don't doesn't didn't can't couldn't mustn't shouldn't won't
    wouldn't
    about above across after against along among around as at before behind below beside between
    beyond by down during for from in into near of off on onto out over since through to toward
    towards under until up upon with within without
    and but or nor so yet if because although though unless while than
    not also again ever here there then now just only too very thus therefore however
"""


def english_stop_words() -> frozenset[str]:
    """Function words only. Some other lists also hold `fire`, `interest` and `bill`."""
    return frozenset(_ENGLISH.split())


def is_number(word: str) -> bool:
    """1990, 3.5 and 1,000 are numbers; 1990s and mp3 are not."""
    return not any(map(str.isalpha, word)) and any(map(str.isdigit, word))


def merge_numbers(corpus: Corpus) -> Corpus:
    """Every number becomes the one word `NUMBER`."""
    words: dict[str, int] = {}
    rows = [words.setdefault(NUMBER if is_number(w) else w, len(words)) for w in corpus.words]
    return corpus.relabelled(list(words), np.array(rows, np.int32)[corpus.tokens])


def without_words(corpus: Corpus, words: Iterable[str]) -> Corpus:
    """Leave the words out, however they are capitalised. Their neighbours move together."""
    unwanted = {word.lower() for word in words}
    kept = np.array([word.lower() not in unwanted for word in corpus.words])
    if not kept.any():
        raise InputError("No word is left without the stop words and numbers. Leave fewer out.")
    if kept.all():
        return corpus
    require_memory(24 * corpus.n_tokens, "Leaving words out", "Keep them, or use less text.")
    return corpus.keeping(kept[corpus.tokens])
