"""What the pages compute, beside the main functions. Reports call these. See docs/measures.md.

>>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
>>> engine.measures.table_size(counts).cells == counts.matrix.nnz
True
"""

from engine.analysis.geometry.analogies import analogy
from engine.analysis.geometry.closeness import chance_cosines, closeness
from engine.analysis.geometry.directions import axis
from engine.analysis.geometry.directions import repetition as pair_angles
from engine.analysis.geometry.leanings import axis_intervals
from engine.analysis.geometry.neighbours import nearest as nearest_to_vector
from engine.analysis.geometry.neighbours import neighbours
from engine.analysis.geometry.projection import pca
from engine.analysis.geometry.stability import resample
from engine.analysis.geometry.trust import neighbour_trust
from engine.analysis.geometry.unlike import unlike_background
from engine.analysis.maps.neighbourhood import neighbourhood
from engine.analysis.maps.replay import film as replay
from engine.analysis.maps.word_map import pca_map, tsne_map
from engine.analysis.matrix.contexts import compare_contexts
from engine.analysis.matrix.heat_map import heat_map, row_table, table_size
from engine.analysis.matrix.window_walk import walk_window
from engine.analysis.objective.dimension import compare_dimensions
from engine.analysis.objective.one_step import take_step
from engine.analysis.objective.terms import cell as cell_fit
from engine.analysis.objective.terms import claim as ratio_fit
from engine.analysis.objective.terms import probe_row as probe_fit
from engine.analysis.objective.terms import sampled_cells as cell_fits
from engine.analysis.objective.weights import full_weight_share, loss_cells
from engine.analysis.objective.weights import histogram as count_histogram
from engine.analysis.objective.weights import shares as loss_shares
from engine.analysis.overview.n_grams import common_phrases, frequency_table
from engine.analysis.overview.summary import coverage, word_table, zipf
from engine.analysis.overview.summary import preview as segment_tokens
from engine.analysis.scoring.model_comparison import frequent_to_rare, zero_cells
from engine.analysis.scoring.question_sets import built_in_analogies, read_question_set
from engine.analysis.scoring.scores import score
from engine.analysis.search.collocates import collocate_lines
from engine.analysis.search.concordance import cell_concordance
from engine.analysis.search.related import passages_about, related_words
from engine.analysis.search.spread import strip, within
from engine.analysis.senses.ambiguity import ambiguous_words, neighbour_worlds
from engine.analysis.senses.contextual import vectors_in_context
from engine.analysis.senses.moving import move_lines
from engine.analysis.senses.planting import recover as plant_and_recover
from engine.analysis.senses.remedies import standing, try_remedies
from engine.analysis.senses.splitting import (
    sense_rows,
    split_by_cues,
    split_by_record,
    split_by_senses,
)
from engine.analysis.senses.vectors import nearest_content_words, train_senses
from engine.analysis.subwords.rare_words import look_alikes, made_rare_gain, rare_word_gain
from engine.analysis.subwords.static_rows import read_in
from engine.analysis.subwords.unknown_words import dropped as dropped_words
from engine.analysis.subwords.unknown_words import look_up, near_shared_row
from engine.analysis.subwords.word_pieces import overlap as shared_ngrams
from engine.analysis.subwords.word_pieces import take_apart
from engine.analysis.texts.key_words import key_contexts, part_lines
from engine.analysis.texts.key_words import key_words as key_words_between
from engine.analysis.texts.parts import by_corpora as parts_by_corpora
from engine.analysis.texts.parts import by_halves as parts_by_halves
from engine.analysis.texts.splits import by_threshold as parts_by_threshold
from engine.analysis.texts.splits import by_values as parts_by_values
from engine.analysis.texts.word_use import under_rule as shifts_under_rule
from engine.analysis.texts.word_use import word_use as word_shifts
from engine.analysis.themes.layout import theme_map
from engine.analysis.trends.movers import movers as rising_and_falling
from engine.analysis.trends.rates import share_trend
from engine.analysis.trends.usage import usage as use_by_period
from engine.counts.table import Counting
from engine.text.oddities.finding import find_oddities
from engine.text.structure import chapters, column_named, columns, slices
from engine.text.structure.copies import once_each
from engine.text.structure.periods import in_periods

__all__ = [
    "Counting",
    "ambiguous_words",
    "analogy",
    "axis",
    "axis_intervals",
    "built_in_analogies",
    "cell_concordance",
    "cell_fit",
    "cell_fits",
    "chance_cosines",
    "chapters",
    "closeness",
    "collocate_lines",
    "column_named",
    "columns",
    "common_phrases",
    "compare_contexts",
    "compare_dimensions",
    "count_histogram",
    "coverage",
    "dropped_words",
    "find_oddities",
    "frequency_table",
    "frequent_to_rare",
    "full_weight_share",
    "heat_map",
    "in_periods",
    "key_contexts",
    "key_words_between",
    "look_alikes",
    "look_up",
    "loss_cells",
    "loss_shares",
    "made_rare_gain",
    "move_lines",
    "near_shared_row",
    "nearest_content_words",
    "nearest_to_vector",
    "neighbour_trust",
    "neighbour_worlds",
    "neighbourhood",
    "neighbours",
    "once_each",
    "pair_angles",
    "part_lines",
    "parts_by_corpora",
    "parts_by_halves",
    "parts_by_threshold",
    "parts_by_values",
    "passages_about",
    "pca",
    "pca_map",
    "plant_and_recover",
    "probe_fit",
    "rare_word_gain",
    "ratio_fit",
    "read_in",
    "read_question_set",
    "related_words",
    "replay",
    "resample",
    "rising_and_falling",
    "row_table",
    "score",
    "segment_tokens",
    "sense_rows",
    "share_trend",
    "shared_ngrams",
    "shifts_under_rule",
    "slices",
    "split_by_cues",
    "split_by_record",
    "split_by_senses",
    "standing",
    "strip",
    "table_size",
    "take_apart",
    "take_step",
    "theme_map",
    "train_senses",
    "try_remedies",
    "tsne_map",
    "unlike_background",
    "use_by_period",
    "vectors_in_context",
    "walk_window",
    "within",
    "word_shifts",
    "word_table",
    "zero_cells",
    "zipf",
]
