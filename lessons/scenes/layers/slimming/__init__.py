"""Making a model smaller, and no worse."""
