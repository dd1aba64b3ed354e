"""Turns a view into a grid of characters."""
