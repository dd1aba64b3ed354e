"""Several small shaded pictures, side by side."""

from notmagic.lessons.showing.view import Tiles
from notmagic.tui.draw.canvas import Box, Canvas


def draw_tiles(canvas: Canvas, box: Box, tiles: Tiles) -> None:
    def size(columns: int) -> tuple[int, int]:
        """As large as fits, twice as many cells across as down, with a row for the name."""
        rows = -(-len(tiles.tiles) // columns)
        down = min(box.height // rows - 1, (box.width // columns - 1) // 2 + 1)
        return min(box.width // columns - 1, 3 * down), down

    columns = max(range(1, len(tiles.tiles) + 1), key=lambda columns: min(size(columns)[0], 2 * size(columns)[1]))
    across, down = size(columns)
    if min(across, down) < 2:
        canvas.clipped.append("some small pictures")
        return
    (left, right), (low, high) = tiles.x_span, tiles.y_span
    xs = [left + (right - left) * (n + 0.5) / across for n in range(across)]
    ys = [high - (high - low) * (n + 0.5) / down for n in range(down)]
    for n, (name, ground) in enumerate(tiles.tiles):
        x, y = box.x + n % columns * (across + 1), box.y + n // columns * (down + 1)
        canvas.put(x, y, name, "strong")
        canvas.shade(Box(x, y + 1, across, down), ground, xs, ys)
