"""Learning from a table: reading it, turning it into numbers, fitting a network and judging it."""
