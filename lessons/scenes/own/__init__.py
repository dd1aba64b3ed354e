"""Scenes that take their whole content from a level file, for lesson packs."""
