"""Models with one layer for each feature: how they predict, learn, and are trimmed."""
