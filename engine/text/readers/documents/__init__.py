"""Formats that hold running text with a layout: web pages, office documents, books."""
