"""Columns for documents: from file names, from tables, and from groups of values."""
