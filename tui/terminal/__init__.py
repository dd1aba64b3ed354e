"""The Textual app that carries the screens to a terminal."""
