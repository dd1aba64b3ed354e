"""How a map is being looked at. None of this is part of the game, so none of it is a move."""

from dataclasses import dataclass

from notmagic.lessons.showing.view import Point


@dataclass
class Camera:
    zoom: float = 1
    centre: Point | None = None  # the middle of the map, unless panned
    cursor: Point | None = None
    anchor: Point | None = None  # where the ruler starts
    keep_in_sight: Point | None = None  # the next frame pans to this if it must
    cell: Point = (1, 1)  # how much of the map one cell covered in the last frame
