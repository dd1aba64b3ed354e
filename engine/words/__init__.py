"""Words as points: counting, distance and maps."""
