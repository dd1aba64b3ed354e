"""Levels as data: reading the course and packs, and checking them."""
