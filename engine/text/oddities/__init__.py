"""What is odd in a corpus, and the reading options that take it out."""
