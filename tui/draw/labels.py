"""Finds each label a place beside its point where it covers nothing else."""

from collections.abc import Iterator

from notmagic.tui.draw.canvas import Box


class LabelPlacer:
    def __init__(self, box: Box) -> None:
        self.box = box
        self._taken: set[tuple[int, int]] = set()

    def reserve(self, x: int, y: int, width: int = 1) -> None:
        self._taken.update((column, y) for column in range(x, x + width))

    def place(self, x: int, y: int, width: int, reach: int = 6, centred: bool = False) -> Box | None:
        """The nearest free stretch of cells, now taken, or None if there is none within reach."""
        for left, row in self._candidates(x, y, width, reach, centred):
            inside = self.box.holds(left, row) and left + width <= self.box.right
            # A free cell at each end keeps two labels from reading as one word.
            if inside and self._taken.isdisjoint((n, row) for n in range(left - 1, left + width + 1)):
                self.reserve(left, row, width)
                return Box(left, row, width)
        return None

    def _candidates(self, x: int, y: int, width: int, reach: int, centred: bool) -> Iterator[tuple[int, int]]:
        middle = min(max(x - width // 2, self.box.x), self.box.right - width)
        if centred:
            yield middle, y
        for distance in range(reach + 1):
            for row in dict.fromkeys((y - distance, y + distance)):
                yield from ((left, row) for left in ([middle] * bool(distance) + [x + 2, x - width - 1]))
