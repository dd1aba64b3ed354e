"""Sandboxes: the same moves and views as a level, with no goal."""

from typing import NamedTuple


class Listing(NamedTuple):
    title: str
    blurb: str
    place: str  # its module and class, which are imported only when it is opened


SANDBOXES = {
    "lab": Listing("The lab", "Build and train any network, on toy patterns or a real table.", "lab.lab.Lab"),
    "atlas": Listing(
        "The atlas", "Map any words, walk from neighbour to neighbour, and do sums with them.", "atlas.Atlas"
    ),
    "prompt": Listing("The prompt", "Give a language model any text, and see inside it.", "prompt.Prompt"),
}
