"""Zooming, panning and measuring a map, by keys or mouse."""

from notmagic.lessons.showing.controls import Control, Pin
from notmagic.lessons.showing.view import Board, Map, Point, panels
from notmagic.tui.draw.camera import Camera
from notmagic.tui.screens.screen import Key

MAP_KEYS = [Key("z/x", "zoom", "z", 2), Key("c", "ruler", "c", 2)]
CURSOR_KEYS = [Key("arrows", "move"), Key("enter", "measure from here", "enter"), MAP_KEYS[0], Key("c", "done", "c")]
CLOSEST = 16


class MapViewer:
    def __init__(self) -> None:
        self.chart: Map | None = None
        self.camera = Camera()
        self._grasp: tuple[int, int] | None = None

    def show(self, board: Board, afresh: bool) -> None:
        old = self.chart
        maps = (block for panel in panels(board.layout) for block in panel.blocks if isinstance(block, Map))
        self.chart = chart = next(maps, None)
        if afresh or not (old and chart) or (old.x_span, old.y_span) != (chart.x_span, chart.y_span):
            self.camera = Camera()
        elif moved := [(pin.x, pin.y) for pin in chart.pins if old.spots.get(pin.name) != (pin.x, pin.y)]:
            self.camera.keep_in_sight = moved[0]

    def _subject(self, focus: Control | None) -> Point:
        if isinstance(focus, Pin):
            return focus.x, focus.y
        return self.camera.centre or (0, 0)

    def key(self, key: str, arrow: tuple[int, int] | None, focus: Control | None) -> bool:
        camera = self.camera
        if self.chart is None:
            return False
        if key in ("z", "x"):
            self.zoom(1 if key == "z" else -1, focus)
        elif key == "c" and not camera.cursor:
            camera.cursor = camera.anchor = self._subject(focus)
        elif not camera.cursor:
            return False
        elif arrow:
            (west, east), (south, north) = self.chart.x_span, self.chart.y_span
            x, y = camera.cursor[0] + 2 * arrow[0] * camera.cell[0], camera.cursor[1] + arrow[1] * camera.cell[1]
            camera.cursor = camera.keep_in_sight = (min(max(x, west), east), min(max(y, south), north))
        elif key == "enter":
            camera.anchor = camera.cursor
        else:
            self.put_away()
            return key in ("c", "escape")
        return True

    def put_away(self) -> None:
        self.camera.cursor = self.camera.anchor = None

    def zoom(self, inwards: int, focus: Control | None) -> None:
        camera = self.camera
        camera.zoom = min(max(camera.zoom * 1.5**inwards, 1), CLOSEST)
        camera.centre = (camera.cursor or self._subject(focus)) if camera.zoom > 1.01 else None

    def click(self, point: Point, x: int, y: int) -> None:
        """Each click measures from the one before."""
        self.camera.anchor, self.camera.cursor, self._grasp = self.camera.cursor or point, point, (x, y)

    def drag(self, x: int, y: int) -> None:
        camera = self.camera
        if self._grasp and camera.centre and (x, y) != self._grasp:
            across, down = x - self._grasp[0], y - self._grasp[1]
            camera.centre = (camera.centre[0] - across * camera.cell[0], camera.centre[1] + down * camera.cell[1])
            self._grasp = (x, y)
            self.put_away()

    def release(self) -> None:
        self._grasp = None
