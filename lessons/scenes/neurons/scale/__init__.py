"""How much a network can hold, and how large real ones are."""
