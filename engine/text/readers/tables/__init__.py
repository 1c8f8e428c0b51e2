"""Formats that hold rows or records. One column is the text, and the others are metadata."""
