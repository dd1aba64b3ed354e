"""Language models: tokens, counting, sampling and the transformer."""
