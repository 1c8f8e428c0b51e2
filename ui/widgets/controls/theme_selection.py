"""The themes of the corpus in view, under the number and the names that the visitor chose."""

from engine.analysis.themes.theme_name_matching import match_names, word_rates
from engine.analysis.themes.theme_units import has_short_documents
from engine.analysis.themes.topic_model import Themes
from engine.text.structure import Column
from ui.frame import url
from ui.frame.view import View
from ui.runtime import selections, tasks, visitor_notes

_NOTE = "theme"
LONGEST_NAME = 60


def chosen_themes(current: View) -> Themes:
    """Return as many themes as the URL's `themes` asks for, if the text allows that."""
    proposed, asked = proposed_themes(current), url.get("themes")
    k = int(asked) if asked in map(str, range(2, proposed.most + 1)) else len(proposed)
    if k == len(proposed):
        return proposed
    return proposed_themes(current, k=k)


def proposed_themes(current: View, k: int = 0) -> Themes:
    model = theme_model(current)
    return selections.themes_job(current.corpus(), model.vectors() if model else None, k)


def theme_model(current: View) -> View | None:
    """The model that helps to group short documents; None for a text that needs none.

    It has no background vectors, since themes are used to compare parts of the text.
    """
    return current.text_alone() if has_short_documents(current.corpus()) else None


def theme_column(current: View) -> Column:
    themes = chosen_themes(current)
    return tasks.cached(Themes.column, themes, theme_names(current, themes))


def theme_names(current: View, themes: Themes) -> list[str]:
    """Return the themes' names, made unique because they label a column."""
    given, names = given_names(current, themes), []
    for theme, usual in enumerate(themes.names):
        name = given.get(theme, usual)
        names.append(f"{name} ({theme + 1})" if name in names else name)
    return names


def given_names(current: View, themes: Themes) -> dict[int, str]:
    saved = _saved(current)
    return {theme: saved[key]["name"] for theme, key in _matches(current, themes, saved).items()}


def rename(current: View, themes: Themes, theme: int, name: str) -> None:
    """Store a theme's name. An empty name restores the default."""
    if key := _matches(current, themes, _saved(current)).get(theme):
        visitor_notes.remove(_NOTE, key, source=current.source)
    if name := " ".join(name.split())[:LONGEST_NAME]:
        words = themes.words[theme]
        visitor_notes.put(
            _NOTE, " ".join(words)[:200], {"name": name, "words": words}, current.source
        )


def unused_names(current: View, themes: Themes) -> dict[str, list[str]]:
    """The visitor's names that fit none of these themes, each with the words that it was for."""
    saved = _saved(current)
    used = _matches(current, themes, saved).values()
    return {note["name"]: note["words"] for key, note in saved.items() if key not in used}


def _matches(current: View, themes: Themes, saved: dict[str, dict]) -> dict[int, str]:
    named = {key: tuple(note["words"]) for key, note in saved.items()}
    rates = {
        key: tasks.shared(word_rates, current.corpus(), themes, words)
        for key, words in named.items()
    }
    return match_names(themes.words, named, rates)


def _saved(current: View) -> dict[str, dict]:
    """Return the well-formed theme notes. A workspace file can hold any JSON as a note."""
    found = {}
    for key, note in visitor_notes.every(_NOTE, current.source).items():
        match note:
            case {"name": str(name), "words": list(words)}:
                found[key] = {"name": name, "words": list(map(str, words))}
    return found
