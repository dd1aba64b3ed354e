"""Scenes for chapter 3: the map of words."""
