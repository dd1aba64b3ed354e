"""Scenes for chapter 1: layers."""
