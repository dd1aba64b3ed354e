"""Redraws the manual's pictures from the real game: make pictures"""

import itertools
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.progress.store import Progress
from notmagic.tui.draw.canvas import Canvas
from notmagic.tui.terminal.palette import styles
from support.player import Player, winning_keys

# level -> how many keys of its solution to press first
PICTURES = {"twelve-weights": 24, "four-words": 22, "learning-backwards": 28, "bay-map": 39, "attention": 6}
SPIRAL = ("set data spiral", "set layers 3", "set layer1 8", "set layer2 8", "set layer3 8", "step 200")
WIDE, TALL, PAPER, INK = 10, 20, "#16181d", "#e4e4e4"


def shapes(canvas: Canvas) -> Iterator[str]:
    """Each character is placed by itself, so that the columns line up in any viewer's font."""
    for y, (cells, tones) in enumerate(zip(canvas.cells, canvas.tones, strict=True)):
        x = 0
        for tone, run in itertools.groupby(tones):
            style, size = styles("truecolor")[tone], len(list(run))
            colour = style.color.name if style.color and style.color else INK
            if style.reverse:
                yield f'<path d="M{x * WIDE} {y * TALL}h{size * WIDE}v{TALL}H{x * WIDE}" fill="{colour}"/>'
            glyphs = (
                f'<text x="{n * WIDE}" y="{y * TALL + 15}">{escape(cells[n])}</text>'
                for n in range(x, x + size)
                if cells[n].strip()
            )
            weight = ' font-weight="bold"' if style.bold else ""
            yield f'<g fill="{PAPER if style.reverse else colour}"{weight}>{"".join(glyphs)}</g>'
            x += size


def players(progress: Progress) -> Iterator[tuple[str, Player]]:
    for level, keys in PICTURES.items():
        player = Player(Course(), progress, level)
        for key in itertools.islice(winning_keys(player.shell), keys):
            player.press(key)
        yield level, player
    player.shell.explore("lab")
    for move in SPIRAL:
        player.type(f"/{move}")
    yield "lab", player


def picture(player: Player) -> str:
    width, height = 80 * WIDE + 20, 24 * TALL + 20
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16.6">'
        f'<rect x="-10" y="-10" width="{width}" height="{height}" rx="8" fill="{PAPER}"/>'
        f"{''.join(shapes(player.canvas))}</svg>\n"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Progress(Path(home) / "progress.db") as progress:
        for name, player in players(progress):
            Path(__file__).with_name(f"{name}.svg").write_text(picture(player), "utf-8")
