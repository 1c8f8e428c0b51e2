"""A measure is API for good, so one is exported only if a report can call it."""

import ast
import importlib
import inspect
import pydoc
from functools import reduce
from pathlib import Path

from engine import measures
from engine.analysis_registry import ANALYSES

ROOT = Path(__file__).parents[3]
RELEASED = """
    Counting ambiguous_words analogy axis_intervals built_in_analogies cell_concordance cell_fit
    chance_cosines chapters closeness collocate_lines column_named columns common_phrases
    compare_contexts compare_dimensions count_histogram dropped_words epoch_maps filter_hits
    find_oddities frequency_table frequent_to_rare full_weight_share gradient_step heat_map
    hits_by_stretch in_periods key_contexts key_words_between look_alikes look_up_words
    loss_cells loss_shares made_rare_gain min_count_coverage move_occurrences
    nearest_content_words nearest_to_unknown nearest_to_vector neighbour_trust neighbour_worlds
    neighbourhood neighbours ngram_pieces pair_angles part_lines parts_by_corpora
    parts_by_halves parts_by_threshold parts_by_values passages_about pca_map plant_and_recover
    probe_fit rare_word_gain ratio_fit read_question_set related_words rising_and_falling
    row_table sampled_cell_fits score_vectors segment_tokens sense_lean sense_rows share_trend
    shared_ngrams shifts_under_rule slices split_by_cues split_by_record split_by_senses
    table_size theme_map train_on_resamples train_senses try_sense_remedies tsne_map
    unlike_background use_by_period vector_in_sentence vectors_in_context walk_window
    without_repeats word_axis word_shifts word_table zero_cells zipf
"""


def functions_handed_on(path):
    """Those that are an argument, as in `tasks.cached(f, …)`. A report sees no direct call."""
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        for argument in call.args if isinstance(call, ast.Call) else ():
            names = ast.unparse(argument).split(".")
            found = reduce(lambda owner, name: getattr(owner, name, None), names, module)
            if inspect.isroutine(found):
                yield found


def test_a_page_hands_every_measure_to_the_work():
    paths = [*ROOT.glob("ui/features/**/*.py"), *ROOT.glob("ui/widgets/**/*.py")]
    spelt_by_the_frame = {measures.Counting, measures.documents_containing}
    used = {*spelt_by_the_frame, *(found for path in paths for found in functions_handed_on(path))}
    assert [name for name in measures.__all__ if getattr(measures, name) not in used] == []


def test_every_released_measure_is_still_there_and_in_the_help():
    text = pydoc.render_doc(measures, renderer=pydoc.plaintext)
    assert [name for name in RELEASED.split() if f" {name}(" not in text] == []


def test_no_two_analyses_share_a_name():
    assert measures.__all__ and len({each.__qualname__ for each in ANALYSES}) == len(ANALYSES)
