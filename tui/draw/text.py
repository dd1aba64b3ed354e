"""Lines of words and controls, wrapped to a width, and tables of them."""

import re
from functools import lru_cache

from rich.cells import cell_len, chop_cells

from notmagic.lessons.showing.controls import Button, Control, Entry, Switch
from notmagic.lessons.showing.view import Bar, Ink, Line, Piece, Table, pieces
from notmagic.tui.draw.canvas import Box, Canvas, Hit

Wrapped = list[list[Piece]]
SHORTEST_BAR, LONGEST_BAR = 3, 60


def width_of(piece: Piece) -> int:
    if isinstance(piece, str):
        return cell_len(piece)
    if isinstance(piece, Bar):
        return SHORTEST_BAR
    return cell_len(_label(piece)) + 2 if isinstance(piece, Control) else cell_len(piece.text)


def _label(control: Control) -> str:
    return (isinstance(control, Switch) and control.shown) or control.text


@lru_cache(maxsize=64)
def wrap_prose(line: tuple[Ink, ...], width: int) -> Wrapped:
    """For text that stays the same from frame to frame."""
    return wrap(line, width)


def wrap(line: Line, width: int) -> Wrapped:
    if sum(map(width_of, pieces(line))) <= width:
        return [list(pieces(line))]
    rows: Wrapped = [[]]
    used = 0
    for word in _words(line, width):
        size = sum(map(width_of, word))
        if used + size > width and used:
            rows.append([])
            used = 0
        if used or not (isinstance(word[0], Ink) and word[0].text.isspace()):
            rows[-1] += word
            used += size
    return [row for row in rows if row]


def _words(line: Line, width: int) -> Wrapped:
    """Runs that must stay together, such as a term and the comma after it."""
    words: Wrapped = []
    joined = False
    for piece in pieces(line):
        if isinstance(piece, Control | Bar):
            words.append([piece])
            joined = False
            continue
        ink = Ink(piece) if isinstance(piece, str) else piece
        for part in re.findall(r"\s+|\S+", ink.text):
            for chunk in chop_cells(part, width) if 2 * len(part) > width else [part]:
                if joined and not chunk.isspace() and sum(map(width_of, [*words[-1], chunk])) <= width:
                    words[-1].append(Ink(chunk, ink.tone))
                else:
                    words.append([Ink(chunk, ink.tone)])
                joined = not chunk.isspace()
    return words


def draw_piece(canvas: Canvas, x: int, y: int, piece: Piece, limit: int) -> int:
    if isinstance(piece, str):
        return canvas.put(x, y, piece, "plain", limit)
    if isinstance(piece, Ink):
        return canvas.put(x, y, piece.text, piece.tone, limit)
    if isinstance(piece, Bar):
        cells = (limit - x) * min(max(piece.share, 0), 1)  # short of a full block, so that rows do not merge
        return canvas.put(x, y, "▆" * round(cells) or "▖" * bool(cells > 0.1), piece.tone, limit)
    if not canvas.live:
        return canvas.put(x, y, f" {_label(piece)} ", "dim" if isinstance(piece, Button | Entry) else "strong", limit)
    focused = piece.name == canvas.focus
    left, right = ("▸◂" if isinstance(piece, Button | Entry) else "◂▸") if focused else "[]"
    tone = "focus" if focused else "dim" if isinstance(piece, Entry) else "control"
    end = canvas.put(x, y, f"{left}{_label(piece)}{right}", tone, limit)
    canvas.hits.append(Hit(Box(x, y, end - x), control=piece))
    return end


def draw_rows(canvas: Canvas, box: Box, rows: Wrapped) -> None:
    if len(rows) > box.height:
        canvas.clipped.append(str(rows[max(box.height, 0)]))
    for y, row in zip(range(box.y, box.bottom), rows, strict=False):
        x = box.x
        for piece in row:
            x = draw_piece(canvas, x, y, piece, box.right)


def table_height(table: Table) -> int:
    rows = len(table.rows) if table.follow is None else min(len(table.rows), 2)
    return rows + any(table.header)


def draw_table(canvas: Canvas, box: Box, table: Table) -> None:
    heading = [[Ink(title, "dim") for title in table.header]] if any(table.header) else []
    rows = _rows_in_sight(canvas, table, box.height - len(heading))
    widths = [max(map(width_of, column)) for column in zip(*heading, *rows, strict=True)]
    gap = max(1, min(3, (box.width - sum(widths)) // max(len(widths), 1)))
    if bars := {n for row in rows for n, cell in enumerate(row) if isinstance(cell, Bar)}:
        gap = 1 + (box.width - sum(widths) - 2 * len(widths) >= 8 * len(bars))
        extra = min(max(box.width - sum(widths) - gap * (len(widths) - 1), 0) // len(bars), LONGEST_BAR)
        widths = [width + extra * (n in bars) for n, width in enumerate(widths)]
    for y, row in zip(range(box.y, box.bottom), (*heading, *rows), strict=False):
        x = box.x
        for cell, width, align in zip(row, widths, table.align.ljust(len(row), ">"), strict=False):
            if isinstance(cell, Bar):
                draw_piece(canvas, x, y, cell, min(x + width, box.right))
            elif cell:
                draw_piece(canvas, x + (width - width_of(cell)) * (align == ">"), y, cell, box.right)
            x += width + gap
    if hidden := len(table.rows) - len(rows):
        if table.follow is None:
            canvas.clipped.append(f"{hidden} rows of {table.header}")
        canvas.put(box.right, box.bottom - 1, "↓" if rows and rows[0] == tuple(table.rows[0]) else "↑", "dim")


def _rows_in_sight(canvas: Canvas, table: Table, room: int) -> list[tuple[Piece, ...]]:
    rows = [tuple(row) for row in table.rows]
    if len(rows) <= room:
        return rows
    focused = (n for n, row in enumerate(rows) for cell in row if getattr(cell, "name", None) == canvas.focus)
    first = min(max(next(focused, table.follow or 0) - room // 2, 0), len(rows) - room)
    return rows[first : first + max(room, 0)]
