"""What is in this text, and how was it read?"""

from ui.features.corpus import corpus_summary, import_form, token_preview
from ui.features.corpus.metadata import metadata_section
from ui.features.corpus.overview import page_layout
from ui.frame import sections
from ui.frame.sections import Section

sections.show(
    "What is in this text?",
    {
        "overview": Section("Overview", page_layout.show),
        "metadata": Section("Metadata", metadata_section.show),
        "words": Section("Words", corpus_summary.words),
        "windows": Section("Tokens and windows", token_preview.show),
        "reading": Section("How it was read", corpus_summary.how_it_was_read),
        "samples": Section("Samples", import_form.sample_cards),
        "add": Section("Bring your own", corpus_summary.bring_your_own),
    },
    above=corpus_summary.follow_reading,
)
