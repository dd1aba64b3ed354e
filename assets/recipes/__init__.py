"""Scripts that rebuild the bundled data from its sources."""
