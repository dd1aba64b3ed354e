"""Whose computer the game is running on."""

shared = False  # True on a class's server, where a player may not save files or start downloads
