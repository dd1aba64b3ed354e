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

from notmagic.engine.arrays import Flags
from notmagic.engine.errors import NotmagicError, quoted
from notmagic.engine.files import read_bytes, read_text
from notmagic.engine.tables.columns import SHORT_FORMS, Numbers, Sheet, Texts, tidy_text
from notmagic.engine.tables.numerals import GAPS, as_number, could_be_either, decimal_marks, without_unit

LARGEST_FILE, LARGEST_WORKBOOK, MOST_COLUMNS = 500_000_000, 50_000_000, 2000
SAMPLE = 200  # rows looked at to find the separator and the heading
MOSTLY = 0.9  # the share of a column that must be numbers for the rest to be taken as slips
_GAP_SPELLINGS = [spelling for gap in GAPS for spelling in {gap, gap.upper(), gap.title()}] + ["NaN"]
_SUMMARY = re.compile(r"(?i)(\S+ )?(sub-?)?totals?( .{1,20})?:?|(sum|average|avg|mean|median|gesamt|summe):?")
Rows = Sequence[Sequence[str]]


def read_sheet(file: Path) -> Sheet:
    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise NotmagicError(f"{file.name} is in a format that cannot be read. Save it as xlsx or CSV.")
    if file.suffix.lower() in (".xlsx", ".xlsm"):
        return _sheet(file.name, *_from_workbook(file))
    return sheet_from_text(read_text(file, LARGEST_FILE), file.name)


def sheet_from_text(text: str, name: str) -> Sheet:
    return _sheet(name, *_from_text(text, name))


def _sheet(title: str, frame: pd.DataFrame, heading: list[str], notes: list[str], decimal: str) -> Sheet:
    frame = frame[frame.notna().any(axis=1)]
    wordy = [n for n in range(len(heading)) if not pd.api.types.is_numeric_dtype(frame[n])]
    if _starts_with_units(frame):
        frame, notes = frame[1:], [*notes, "Skipped a row of units under the heading."]
    named = [n for n in wordy if heading[n].strip()]
    if len(named) > 1:  # files that were joined end to end repeat their heading
        frame = frame[~np.all([frame[n].eq(heading[n]).to_numpy(bool) for n in named], axis=0)]
    if (extra := _not_data(frame, wordy)).any():
        first = quoted(str(frame[extra].iloc[0].dropna().iloc[0]))
        notes = [
            *notes,
            f"Left out {extra.sum():,} row{'s' * bool(extra.sum() > 1)} of totals or notes, starting with {first}.",
        ]
        frame = frame[~extra]
    columns = {name: _column(name, frame[n], decimal) for n, name in enumerate(_names(heading))}
    columns = {
        name: column
        for (name, column), given in zip(columns.items(), heading, strict=True)
        if given.strip() or not column.gaps.all()
    }
    if sum(not column.gaps.all() for column in columns.values()) < 2:
        raise NotmagicError(f"{title} needs a heading row, some rows under it, and at least two columns.")
    return Sheet(title, columns, notes, decimal or ".")


def _starts_with_units(frame: pd.DataFrame) -> bool:
    """Does the first row hold nothing but words, and those only over columns of numbers?"""

    def is_number(cell: object) -> bool:
        return any(as_number(str(cell), mark) is not None for mark in ".,")

    columns = [frame[n][:20].dropna() for n in frame[:1].dropna(axis=1)]
    return len(frame) > 1 and all(
        len(cells) > 1 and not is_number(cells.iloc[0]) and all(map(is_number, cells[1:])) for cells in columns
    )


def _not_data(frame: pd.DataFrame, wordy: Sequence[int]) -> Flags:
    """Rows of totals, and notes under the table. "average" may be a real value, so it must be rare and out of place."""
    filled = frame.notna().sum(axis=1).to_numpy()
    usual, at_end = np.median(filled) if len(filled) else 0, np.arange(len(frame)) >= len(frame) - 5
    extra = np.logical_and.accumulate(((filled == 1) & (usual > 2))[::-1])[::-1]
    for n in wordy[:3]:
        codes, found = pd.factorize(frame[n])
        for code in (code for code, value in enumerate(found) if _SUMMARY.fullmatch(str(value).strip())):
            if (rows := codes == code).sum() <= max(len(frame) // 10, 1):
                extra = extra | (rows & ((filled < usual) | (at_end & (rows.sum() == 1))))
    return extra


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


def _from_text(text: str, name: str) -> tuple[pd.DataFrame, list[str], list[str], str]:
    start = re.sub(r"\A\"?sep=.\"?", "", text[:2_000_000]).replace("\r\n", "\n").replace("\r", "\n")

    def rows_by(separator: str) -> list[list[str]]:
        return list(islice(csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True), SAMPLE))

    def evenness(separator: str) -> int:
        widths = Counter(len(row) for row in rows_by(separator) if len(row) > 1)
        return max(widths.values(), default=0)

    try:
        separator = max("\t;,|", key=evenness)
        rows = rows_by(separator)
        skipped, heading, notes = _heading(rows, name)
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
        raise NotmagicError(f"{name}: the rows have more cells than the heading has names.") from None
    except (csv.Error, pd.errors.ParserError) as error:
        cause = str(error).removeprefix("Error tokenizing data. C error: ").strip()
        raise NotmagicError(f"{name} cannot be read as a table: {cause}.") from None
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
    bare = without_unit(texts)
    marks = decimal_marks(text for text, value in zip(bare, found, strict=True) if isinstance(value, str))
    mark = next(iter(marks)) if len(marks) == 1 else decimal or "."
    numbers = [
        as_number(text, mark if isinstance(value, str) else ".") for text, value in zip(bare, found, strict=True)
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
        if not (marks or decimal) and (either := next(filter(could_be_either, bare), None)):
            raise NotmagicError(
                f"In column {quoted(name)}, {either} could be thousands or a decimal. "
                "Save the file with commas between cells and decimal points."
            )
        return Numbers(np.array([*np.where(readable, np.array(numbers, float), np.nan), np.nan])[codes], unreadable)
    if {"yes", "no"} & set(texts) and set(texts) - GAPS <= {"yes", "no", *SHORT_FORMS}:
        texts = [SHORT_FORMS.get(text, text) for text in texts]
    distinct = Texts.of([*texts, ""])  # the last is for pandas's own gaps, whose code is -1
    return Texts(distinct.labels, distinct.codes[codes])
