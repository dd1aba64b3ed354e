"""Scenes for chapter 4: a language model."""
