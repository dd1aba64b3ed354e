"""What a person touches: the command line, the full-screen game and plain mode."""
