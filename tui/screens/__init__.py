"""The screens of the full-screen game, each with its own keys and help."""
