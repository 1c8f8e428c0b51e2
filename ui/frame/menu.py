"""The pages, and the menu that leads to them.

The menu is one HTML element. Streamlit's own menu would clear the view from the URL, and its links
cannot carry a word that is still being typed. Thirty of them would also take a sixth of an
interaction's time.
"""

from dataclasses import dataclass
from functools import cache
from html import escape

from ui.frame import url
from ui.runtime.data_source import OPENING_SAMPLE, START_SAMPLE


@dataclass(frozen=True)
class Entry:
    title: str  # the page's name in the browser's tab, in reports and in the docs
    label: str  # in the menu; it begins with the title
    icon: str  # a name of Material Symbols
    purpose: str
    sample: str = ""  # if the page needs sentences: what it opens in place of Wikipedia
    model: bool | tuple[str, ...] = False  # whether it uses a model, or the sections that do

    def uses_model(self, section: str) -> bool:
        return self.model if isinstance(self.model, bool) else section in self.model


_MAIN_PATH = "From text to vectors"
# fmt: off
_GROUPS = {
    "": {
        "start": Entry(
            "Start", "Start", "home",
            "Try a word, take the lesson, or bring your own text.", model=True),
    },
    _MAIN_PATH: {
        "corpus": Entry(
            "Corpus", "Corpus overview", "description",
            "See what a text is about. Add your own text, or published vectors such as GloVe's.",
            OPENING_SAMPLE),
        "matrix": Entry(
            "Matrix", "Matrix of word pairs", "grid_on",
            "Count how often each word stands near each other word.", OPENING_SAMPLE),
        "ratios": Entry(
            "Ratios", "Ratios that tell words apart", "balance",
            "Find the words that go with one of two words and not with the other."),
        "train": Entry(
            "Train", "Train a model", "model_training",
            "Turn the counts into word vectors, and watch them improve. For published vectors, "
            "see Corpus overview.", OPENING_SAMPLE, True),
        "map": Entry(
            "Map", "Map of similar words", "scatter_plot",
            "See which words lie near a word, and test vectors for bias.", model=True),
        "analogies": Entry(
            "Analogies", "Analogies", "call_made",
            "Calculate with words, as in king − man + woman.", model=True),
        "one_vector": Entry(
            "Word senses", "Word senses", "call_split",
            "See what becomes of a word with two meanings, such as bank, and tell them apart.",
            "bank", True),
    },
    "Study a text": {
        "search": Entry(
            "Search", "Search the text", "search",
            "Find a word, a phrase or a list of words, and read each hit in its context.",
            "sotu", ("related", "lists")),
        "trends": Entry(
            "Trends", "Trends over time", "trending_up",
            "Follow how often words are used from year to year, or chapter to chapter.",
            "sotu", ("use",)),
        "texts": Entry(
            "Compare", "Compare two parts", "compare_arrows",
            "Find the words that set two speakers, periods or texts apart.", "sotu"),
    },
    "More about models": {
        "objective": Entry(
            "Objective", "Objective of training", "function",
            "Work through the error that GloVe makes smaller, one step at a time.",
            OPENING_SAMPLE, True),
        "models": Entry(
            "Models", "Models side by side", "leaderboard",
            "Score GloVe, skip-gram, fastText and others on the same text.", OPENING_SAMPLE, True),
        "subwords": Entry(
            "Subwords", "Subwords for new words", "extension",
            "See how fastText builds a vector for an unseen word from its pieces.",
            "word-forms", True),
        "blind_spots": Entry(
            "Blind spots", "Blind spots of vectors", "visibility_off",
            "See where word vectors fail: opposites and unknown words.", model=True),
    },
    "Practise and teach": {
        "exercises": Entry(
            "Exercises", "Exercises", "quiz",
            "Answer questions, and have them marked at once."),
        "lessons": Entry(
            "Lessons", "Lessons of your own", "school",
            "Write a lesson from the app's views, and publish it."),
        "host": Entry(
            "Host", "Host a class", "groups",
            "Let students join, and see their answers."),
    },
}
_LAST = {
    "saved": Entry(
        "Save and export", "Save and export", "save",
        "Download vectors and tables, and manage your saved work.", model=True),
}
# fmt: on
ENTRIES = {page: entry for group in (*_GROUPS.values(), _LAST) for page, entry in group.items()}
TITLES = {page: entry.title for page, entry in ENTRIES.items() if page != "host"}


@cache
def html(with_host: bool) -> str:
    """The same on every page, so that it is sent once. menu.js completes the links."""
    groups = "".join(_group(*group, with_host) for group in (*_GROUPS.items(), ("", _LAST)))
    data = f'data-dropped="{" ".join(url.OF_ONE_PAGE)}" data-textless="{START_SAMPLE}"'
    data += f' data-stand-in="{url.STAND_IN}"'
    return f'<nav class="pages" aria-label="Pages" {data}>{groups}</nav>'


def _group(name: str, entries: dict[str, Entry], with_host: bool) -> str:
    links = "".join(_link(*each) for each in entries.items() if with_host or each[0] != "host")
    if not name:
        return links
    # Of the groups that share a name, the browser keeps one open, so the menu stays short.
    state = "open" if name == _MAIN_PATH else 'name="more pages"'
    return f"<details {state}><summary>{escape(name)}</summary>{links}</details>"


def _link(page: str, entry: Entry) -> str:
    return (
        f'<a href="{url.path(page)}" title="{escape(entry.purpose)}" data-sample="{entry.sample}">'
        f'<span aria-hidden="true" data-icon="{entry.icon}"></span>{escape(entry.label)}</a>'
    )
