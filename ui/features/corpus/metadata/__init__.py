"""The Metadata section: the columns of the documents, and ways to add more."""
