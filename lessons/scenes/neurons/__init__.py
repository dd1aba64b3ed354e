"""Scenes for chapter 2: neurons."""
