"""Two parts of a corpus, compared by their words."""

from engine.analysis.compare.keyness import (
    Contrast,
    comparison_counting,
    key_contexts,
    key_words_between,
)
from engine.analysis.compare.subcorpora import Parts, shuffled_by
from engine.analysis.word_lists.query_as_word import parts_with_query, word_for
from engine.text.corpus import Corpus
from engine.text.structure import columns
from ui.features.compare import semantic_shift_view
from ui.features.compare.keyness_view import show_contrast
from ui.features.compare.subcorpus_picker import Split, choose_parts
from ui.frame import escaping, findings, sections
from ui.frame.error_boundary import guard
from ui.frame.view import View
from ui.runtime import tasks
from ui.widgets.controls import (
    duplicates_switch,
    shuffle_options,
    significance_rule,
    word_list_menu,
)


def sizes(parts: Parts) -> str:
    a, b = (
        f"**{escaping.md(name)}** ({tokens:,} tokens in {units:,} {parts.unit})"
        for name, tokens, units in zip(parts.names, parts.tokens, parts.units, strict=True)
    )
    copies = f" {duplicates_switch.explained(parts.copies, 'part')}" if parts.copies else ""
    return f"Comparing {a} with {b}.{copies}"


def frequency(found: Contrast, word: str, names: tuple[str, str]) -> str:
    if word not in found.table.index:
        return f"{escaping.word(word)} is too rare to test, or has the same rate in both parts."
    row = found.table.loc[word]
    if row.beats_control:
        reading = "The difference is **significant** (permutation test)."
    elif row.p_value <= 0.05:
        reading = "That is **weak evidence**: it counts only if you chose the word beforehand."
    else:
        reading = "The difference is **not significant**."
    a, b = map(escaping.md, names)
    return (
        f"{escaping.word(word)} occurs **{row.rate_a:,.1f}** times per 10,000 tokens in “{a}” and "
        f"**{row.rate_b:,.1f}** in “{b}” (p = {row.p_value:.2g}). {reading}"
    )


def one_word(current: View) -> None:
    split = chosen_parts(current)
    parts = split.parts
    corpus, counting = parts.corpus, comparison_counting(parts)
    suggested = current.suggestions().word
    opening = suggested if corpus.frequency(suggested) >= counting.min_count else corpus.words[0]
    with sections.tab_row():
        typed = word_list_menu.term_box(opening, corpus, width=220, label_visibility="collapsed")
    query, counted = word_list_menu.query_of(typed, corpus), parts
    if isinstance(query, str) and _is_one_word(corpus, query):
        word = corpus.words[corpus.words.row(query)]
    else:
        word, counted = word_for(query), tasks.cached(parts_with_query, parts, query)
        parts = tasks.cached(parts_with_query, parts, query, shorten=True)
        split = split._replace(parts=parts, on_search=[{**f, "q": typed} for f in split.on_search])
    found = tasks.job("Finding key words", key_words_between, counted, significance_rule.rule())
    findings.say(frequency(found, word, parts.names))
    findings.heading(f"Do different words occur within {counting.window} words of it?")
    with guard():
        rule, hide_names = significance_rule.rule(), shuffle_options.hides_names()
        contexts = tasks.job("Comparing contexts", key_contexts, parts, word, rule, hide_names)
        show_contrast(contexts, split, word)
    findings.heading("How much does its use differ overall?")
    if use := semantic_shift_view.measured_use(parts):
        semantic_shift_view.one_word(use, parts, word)


def _is_one_word(corpus: Corpus, typed: str) -> bool:
    """A misspelt word counts, so that it is offered near spellings."""
    return typed in corpus.words or (typed.isalpha() and len(corpus.split(typed)) <= 1)


def chosen_parts(current: View) -> Split:
    split = choose_parts(current)
    parts = split.parts
    findings.note(sizes(parts))
    own = tasks.shared(columns, parts.corpus)
    if speakers := shuffle_options.choose_speakers(own, parts.column, split.options):
        split = split._replace(parts=tasks.cached(shuffled_by, parts, speakers.name))
    shuffle_options.names_switch(split.options)
    return split


def top_key_word(current: View) -> None:
    split = chosen_parts(current)
    rule, hide_names = significance_rule.rule(), shuffle_options.hides_names()
    found = tasks.job("Finding key words", key_words_between, split.parts, rule, hide_names)
    show_contrast(found, split)


def most_shifted(current: View) -> None:
    parts = chosen_parts(current).parts
    if use := semantic_shift_view.measured_use(parts):
        semantic_shift_view.most_shifted(use, parts)
