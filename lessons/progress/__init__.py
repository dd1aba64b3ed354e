"""Saved stars and moves."""
