"""The first screen on a text: its subject, its themes, its faults and its columns."""
