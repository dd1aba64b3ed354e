"""Networks of neurons, and how they are scored and trained."""
