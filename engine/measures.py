"""What the pages compute, beside the main functions. Reports call these. See docs/measures.md.

Each has an example, which takes `engine` and `measures` as imported.

>>> counts = engine.count(engine.sample("four-sentences").corpus(), window=1)
>>> measures.table_size(counts).cells == counts.matrix.nnz
True
"""

from engine.analysis.geometry.analogies import analogy
from engine.analysis.geometry.closeness import chance_cosines, closeness
from engine.analysis.geometry.directions import pair_angles, word_axis
from engine.analysis.geometry.leanings import axis_intervals
from engine.analysis.geometry.neighbours import nearest_to_vector, neighbours
from engine.analysis.geometry.stability import train_on_resamples
from engine.analysis.geometry.trust import neighbour_trust
from engine.analysis.geometry.unlike import unlike_background
from engine.analysis.maps.neighbourhood import neighbourhood
from engine.analysis.maps.replay import epoch_maps
from engine.analysis.maps.word_map import pca_map, tsne_map
from engine.analysis.matrix.contexts import compare_contexts
from engine.analysis.matrix.heat_map import heat_map, row_table, table_size
from engine.analysis.matrix.window_walk import walk_window
from engine.analysis.objective.dimension import compare_dimensions
from engine.analysis.objective.one_step import gradient_step
from engine.analysis.objective.terms import cell_fit, probe_fit, ratio_fit, sampled_cell_fits
from engine.analysis.objective.weights import (
    count_histogram,
    full_weight_share,
    loss_cells,
    loss_shares,
)
from engine.analysis.overview.n_grams import common_phrases, frequency_table
from engine.analysis.overview.summary import min_count_coverage, segment_tokens, word_table, zipf
from engine.analysis.scoring.model_comparison import frequent_to_rare, zero_cells
from engine.analysis.scoring.question_sets import built_in_analogies, read_question_set
from engine.analysis.scoring.scores import score_vectors
from engine.analysis.search.collocates import collocate_lines
from engine.analysis.search.concordance import cell_concordance
from engine.analysis.search.related import passages_about, related_words
from engine.analysis.search.spread import filter_hits, hits_by_stretch
from engine.analysis.senses.ambiguity import ambiguous_words, neighbour_worlds
from engine.analysis.senses.contextual import vectors_in_context
from engine.analysis.senses.moving import move_occurrences
from engine.analysis.senses.planting import plant_and_recover
from engine.analysis.senses.remedies import sense_lean, try_sense_remedies
from engine.analysis.senses.splitting import (
    sense_rows,
    split_by_cues,
    split_by_record,
    split_by_senses,
)
from engine.analysis.senses.vectors import nearest_content_words, train_senses
from engine.analysis.subwords.rare_words import look_alikes, made_rare_gain, rare_word_gain
from engine.analysis.subwords.static_rows import vector_in_sentence
from engine.analysis.subwords.unknown_words import dropped_words, look_up_words, nearest_to_unknown
from engine.analysis.subwords.word_pieces import ngram_pieces, shared_ngrams
from engine.analysis.texts.key_words import key_contexts, key_words_between, part_lines
from engine.analysis.texts.parts import parts_by_corpora, parts_by_halves
from engine.analysis.texts.splits import parts_by_threshold, parts_by_values
from engine.analysis.texts.word_use import shifts_under_rule, word_shifts
from engine.analysis.themes.layout import theme_map
from engine.analysis.trends.movers import rising_and_falling
from engine.analysis.trends.rates import share_trend
from engine.analysis.trends.usage import use_by_period
from engine.counts.table import Counting
from engine.text.oddities.finding import find_oddities
from engine.text.structure import chapters, column_named, columns, slices
from engine.text.structure.copies import without_repeats
from engine.text.structure.periods import in_periods

__all__ = [
    "Counting",
    "ambiguous_words",
    "analogy",
    "axis_intervals",
    "built_in_analogies",
    "cell_concordance",
    "cell_fit",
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
    "dropped_words",
    "epoch_maps",
    "filter_hits",
    "find_oddities",
    "frequency_table",
    "frequent_to_rare",
    "full_weight_share",
    "gradient_step",
    "heat_map",
    "hits_by_stretch",
    "in_periods",
    "key_contexts",
    "key_words_between",
    "look_alikes",
    "look_up_words",
    "loss_cells",
    "loss_shares",
    "made_rare_gain",
    "min_count_coverage",
    "move_occurrences",
    "nearest_content_words",
    "nearest_to_unknown",
    "nearest_to_vector",
    "neighbour_trust",
    "neighbour_worlds",
    "neighbourhood",
    "neighbours",
    "ngram_pieces",
    "pair_angles",
    "part_lines",
    "parts_by_corpora",
    "parts_by_halves",
    "parts_by_threshold",
    "parts_by_values",
    "passages_about",
    "pca_map",
    "plant_and_recover",
    "probe_fit",
    "rare_word_gain",
    "ratio_fit",
    "read_question_set",
    "related_words",
    "rising_and_falling",
    "row_table",
    "sampled_cell_fits",
    "score_vectors",
    "segment_tokens",
    "sense_lean",
    "sense_rows",
    "share_trend",
    "shared_ngrams",
    "shifts_under_rule",
    "slices",
    "split_by_cues",
    "split_by_record",
    "split_by_senses",
    "table_size",
    "theme_map",
    "train_on_resamples",
    "train_senses",
    "try_sense_remedies",
    "tsne_map",
    "unlike_background",
    "use_by_period",
    "vector_in_sentence",
    "vectors_in_context",
    "walk_window",
    "without_repeats",
    "word_axis",
    "word_shifts",
    "word_table",
    "zero_cells",
    "zipf",
]
