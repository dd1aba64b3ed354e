"""A class: who is in it, and how they are getting on."""
