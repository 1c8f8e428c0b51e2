"""The exports of news databases, reference databases and social networks."""
