"""Reads CSV, TSV and xlsx files as people save them."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from notmagic.engine.errors import NotmagicError, quoted
from notmagic.engine.files import read_bytes, read_text
from notmagic.engine.tables.columns import Numbers, Sheet, Texts, tidy_text
from notmagic.engine.tables.numerals import GAPS, as_number, could_be_either, decimal_marks

LARGEST_FILE, LARGEST_WORKBOOK, MOST_COLUMNS = 500_000_000, 50_000_000, 2000
SAMPLE = 200  # rows looked at to find the separator and the heading
MOSTLY = 0.9  # the share of a column that must be numbers for the rest to be taken as slips
_GAP_SPELLINGS = [spelling for gap in GAPS for spelling in {gap, gap.upper(), gap.title()}] + ["NaN"]
Rows = Sequence[Sequence[str]]


def read_sheet(file: Path) -> Sheet:
    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise NotmagicError(f"{file.name} is in a format that cannot be read. Save it as xlsx or CSV.")
    workbook = file.suffix.lower() in (".xlsx", ".xlsm")
    frame, heading, notes, decimal = (_from_workbook if workbook else _from_text)(file)
    frame = frame[frame.notna().any(axis=1)]
    wordy = [n for n in range(len(heading)) if not pd.api.types.is_numeric_dtype(frame[n]) and heading[n].strip()]
    if len(wordy) > 1:  # files that were joined end to end repeat their heading
        frame = frame[~np.all([frame[n].eq(heading[n]).to_numpy(bool) for n in wordy], axis=0)]
    columns = {name: _column(name, frame[n], decimal) for n, name in enumerate(_names(heading))}
    columns = {name: column for name, column in columns.items() if not column.gaps.all()}
    if len(columns) < 2:
        raise NotmagicError(f"{file.name} needs a heading row, some rows under it, and at least two columns.")
    return Sheet(file.name, columns, notes, decimal or ".")


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _heading(rows: Rows, name: str) -> tuple[int, list[str], list[str]]:
    """How many rows come before the data, the heading, and notes. A title fills fewer cells than the rows below."""
    usual = sorted(map(_filled, filter(_filled, rows)))
    if not usual or usual[-1] < 2:
        raise NotmagicError(f"{name} needs at least two columns, parted by commas, semicolons or tabs.")
    enough = max(2, 0.7 * usual[len(usual) * 3 // 4])
    place = next(n for n, row in enumerate(rows) if _filled(row) >= enough and not (row[0].startswith("# ") and n < 20))
    heading = list(rows[place])
    if len(heading) > MOST_COLUMNS:
        raise NotmagicError(f"{name} has {len(heading):,} columns, and the limit is {MOST_COLUMNS:,}.")
    notes = [f"Skipped {place} line{'s' * (place > 1)} above the table."] * bool(place)
    numbers = [as_number(cell, ".") or as_number(cell, ",") for cell in heading if cell.strip()]
    counting = [n for n in numbers if n is not None]
    like_labels = counting == sorted(set(counting)) and all(n % 1 == 0 for n in counting)  # such as years
    if 2 * len(counting) >= len(numbers) and not like_labels:
        return place, [""] * len(heading), [*notes, "Found no heading row, so the columns are numbered."]
    return place + 1, heading, notes


def _names(heading: Sequence[str]) -> list[str]:
    names, seen = [], Counter[str]()
    for n, cell in enumerate(heading, 1):
        name = " ".join(cell.split()) or f"column {n}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _from_text(file: Path) -> tuple[pd.DataFrame, list[str], list[str], str]:
    text = read_text(file, LARGEST_FILE)
    start = re.sub(r"\A\"?sep=.\"?", "", text[:2_000_000]).replace("\r\n", "\n").replace("\r", "\n")

    def rows_by(separator: str) -> list[list[str]]:
        return list(islice(csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True), SAMPLE))

    def evenness(separator: str) -> int:
        widths = Counter(len(row) for row in rows_by(separator) if len(row) > 1)
        return max(widths.values(), default=0)

    try:
        separator = max("\t;,|", key=evenness)
        rows = rows_by(separator)
        skipped, heading, notes = _heading(rows, file.name)
        marks = decimal_marks(cell for row in rows[skipped:] for cell in row)
        decimal = marks.pop() if len(marks) == 1 else "." if separator == "," or marks else ""
        width = max(map(len, rows[skipped:]), default=0)
        # Some programs end each row with a separator, and R leaves the row names out of the heading.
        heading += [""] * (width - len(heading)) if not any(any(row[len(heading) :]) for row in rows[skipped:]) else []
        with warnings.catch_warnings():
            warnings.simplefilter("error", pd.errors.ParserWarning)
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            frame = pd.read_csv(
                io.BytesIO(text.encode()), sep=separator, names=range(len(heading)), skiprows=skipped, index_col=False,
                decimal=decimal or "\0", skipinitialspace=True, na_values=_GAP_SPELLINGS, keep_default_na=False,
            )  # fmt: skip
    except pd.errors.ParserWarning:
        raise NotmagicError(f"{file.name}: the rows have more cells than the heading has names.") from None
    except (csv.Error, pd.errors.ParserError) as error:
        cause = str(error).removeprefix("Error tokenizing data. C error: ").strip()
        raise NotmagicError(f"{file.name} cannot be read as a table: {cause}.") from None
    return frame, heading, notes, decimal


def _from_workbook(file: Path) -> tuple[pd.DataFrame, list[str], list[str], str]:
    content = io.BytesIO(read_bytes(file, LARGEST_WORKBOOK))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).infolist()) > LARGEST_FILE:
            raise ValueError(f"unpacked, it is over the limit of {LARGEST_FILE // 10**6} MB")
        with warnings.catch_warnings(action="ignore"):
            sheets = pd.read_excel(
                content, None, header=None, dtype=object, na_values=_GAP_SPELLINGS, keep_default_na=False
            )
    except Exception as error:  # a damaged workbook can fail in any of several libraries
        raise NotmagicError(f"{file.name} cannot be read as a workbook: {error}") from None
    title, frame = max(sheets.items(), key=lambda item: item[1].count().sum())
    rows = [["" if pd.isna(cell) else str(cell) for cell in row] for row in frame[:SAMPLE].to_numpy()]
    skipped, heading, notes = _heading(rows, file.name)
    notes = [f"Read the largest sheet, {quoted(str(title))}."] * (len(sheets) > 1) + notes
    marks = decimal_marks(cell for row in frame[skipped:SAMPLE].to_numpy() for cell in row if isinstance(cell, str))
    return frame[skipped:].infer_objects(), heading, notes, "," if marks == {","} else "."


def _column(name: str, cells: "pd.Series[Any]", decimal: str) -> Numbers | Texts:
    """`decimal` is empty if nothing in the file has shown which mark it uses."""
    if pd.api.types.is_numeric_dtype(cells) and not pd.api.types.is_bool_dtype(cells):
        values = cells.to_numpy(float)
        return Numbers(np.where(np.abs(values) < 1e30, values, np.nan))
    codes, found = pd.factorize(cells)
    texts = [tidy_text(str(value)) for value in found]
    uses, real = (
        np.bincount(codes[codes >= 0], minlength=len(texts)),
        np.array([text not in GAPS for text in texts], bool),
    )
    marks = decimal_marks(text for text, value in zip(texts, found, strict=True) if isinstance(value, str))
    mark = next(iter(marks)) if len(marks) == 1 else decimal or "."
    numbers = [
        as_number(text, mark if isinstance(value, str) else ".") for text, value in zip(texts, found, strict=True)
    ]
    readable = np.array([number is not None and abs(number) < 1e30 for number in numbers], bool)
    unreadable = int(uses[real & ~readable].sum())
    if (
        len(marks) > 1
        and uses[real & readable].sum() > unreadable / 4
        and all(re.search(r"\d", t) for t in texts if t not in GAPS)
    ):
        raise NotmagicError(
            f"Column {quoted(name)} has both decimal points and decimal commas. Make them all one kind."
        )
    if unreadable <= (1 - MOSTLY) * uses[real].sum():
        if not (marks or decimal) and (either := next(filter(could_be_either, texts), None)):
            raise NotmagicError(
                f"In column {quoted(name)}, {either} could be thousands or a decimal. "
                "Save the file with commas between cells and decimal points."
            )
        return Numbers(np.array([*np.where(readable, np.array(numbers, float), np.nan), np.nan])[codes], unreadable)
    labels = sorted({text for text in texts if text not in GAPS})
    places = {label: n for n, label in enumerate(labels)}
    return Texts(labels, np.array([*(places.get(text, -1) for text in texts), -1])[codes])
