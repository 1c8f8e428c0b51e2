"""The overview of a corpus: its key words, themes, data quality and metadata columns."""
