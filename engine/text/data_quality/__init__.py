"""Data-quality checks on a corpus, and the reading options that fix what they find."""
