import csv
import io
import runpy

import numpy as np
import openpyxl
import pytest

from notmagic.assets import FOLDER
from notmagic.engine.errors import NotmagicError
from notmagic.engine.tables import exporting, reading
from notmagic.engine.tables.bundled import bundled
from notmagic.engine.tables.columns import Numbers, tidy_text
from notmagic.engine.tables.fitting import fit
from notmagic.engine.tables.numerals import without_unit
from notmagic.engine.tables.preparing import prepare
from notmagic.engine.tables.reading import read_sheet


def rows_of(name):
    return list(csv.reader(io.StringIO((FOLDER / f"{name}.csv").read_text("utf-8"))))


def as_text(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def is_number(cell):
    return cell.replace(".", "").isdecimal()


def with_numbers(rows, spell):
    return [rows[0], *([spell(cell) if is_number(cell) else cell for cell in row] for row in rows[1:])]


def german(cell):
    whole, _, part = cell.partition(".")
    return f"{int(whole):,}".replace(",", ".") + f",{part}" * bool(part)


def gaps_as(rows, mark):
    return [[mark if cell in ("", "NA") else cell for cell in row] for row in rows]


FORMS = {
    "tabs in UTF-16": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "semicolons": lambda rows: as_text(rows, ";").encode("cp1252"),
    "decimal commas": lambda rows: as_text(with_numbers(rows, lambda cell: cell.replace(".", ",")), ";").encode(),
    "quoted decimal commas": lambda rows: as_text(with_numbers(rows, lambda cell: cell.replace(".", ","))).encode(),
    "thousands dots": lambda rows: ("sep=;\n" + as_text(with_numbers(rows, german), ";")).encode("utf-8-sig"),
    "currency": lambda rows: as_text(with_numbers(rows, lambda cell: f"${float(cell):,}")).encode(),
    "a title": lambda rows: ("Survey, 2020\n\n" + as_text(rows)).encode(),
    "a padded title": lambda rows: as_text([["Survey", *[""] * (len(rows[0]) - 1)], *rows]).encode(),
    "blank rows": lambda rows: as_text([*rows[:9], [], [""] * len(rows[0]), *rows[9:], []]).encode(),
    "totals and a note": lambda rows: as_text(
        [*rows, ["Total", "", *["99999"] * 3], [], ["Source: a survey"]]
    ).encode(),
    "units": lambda rows: as_text(with_numbers(rows, lambda cell: f"{cell} mm")).encode(),
    "a row of units": lambda rows: as_text([rows[0], ["mm" * is_number(cell) for cell in rows[1]], *rows[1:]]).encode(),
    "full-width characters": lambda rows: as_text(
        [rows[0], ["".join(chr(ord(c) + 0xFEE0 * (c > " ")) for c in cell) for cell in rows[1]], *rows[2:]]
    ).encode(),
    "question marks": lambda rows: as_text(gaps_as(rows, "?")).encode(),
    "N/A": lambda rows: as_text(gaps_as(rows, " N/A "), quoting=csv.QUOTE_ALL).encode(),
    "joined files": lambda rows: as_text([*rows[:99], rows[0], *rows[99:]]).encode(),
    "a separator at each end": lambda rows: as_text([rows[0], *([*row, ""] for row in rows[1:])]).encode(),
    "old Mac lines": lambda rows: as_text(rows, lineterminator="\r").encode(),
}


def same(sheet, clean):
    assert list(sheet.columns) == list(clean.columns)
    for ours, theirs in zip(sheet.columns.values(), clean.columns.values(), strict=True):
        if isinstance(theirs, Numbers):
            np.testing.assert_allclose(ours.values, theirs.values)
        else:
            assert (ours.labels, ours.codes.tolist()) == (theirs.labels, theirs.codes.tolist())


@pytest.mark.parametrize("table", ["penguins", "titanic"])
@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it_reads_as_the_clean_one(tmp_path, table, form):
    (tmp_path / "saved.csv").write_bytes(FORMS[form](rows_of(table)))
    same(read_sheet(tmp_path / "saved.csv"), read_sheet(FOLDER / f"{table}.csv"))


def test_a_workbook_with_a_title_and_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Birds")
    for row in [["Penguins"], [], *with_numbers(rows_of("penguins"), float)]:
        sheet.append([None, *row])
    book.save(tmp_path / "saved.xlsx")
    same(read_sheet(tmp_path / "saved.xlsx"), read_sheet(FOLDER / "penguins.csv"))


def problem_from(tmp_path, text, target="y"):
    (tmp_path / "t.csv").write_text(text, "utf-8")
    return prepare(read_sheet(tmp_path / "t.csv"), target, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n" + "1,2\n3,4\n" * 20, "The columns are: a, b"),
        ("x,y\n" + "1,yes\n2,Yes \n" * 20, "only one class"),
        ("x,y\n1,a\n2,b\n", "too few rows"),
        ("w,x,y\n" + "1,2,\n3,4,\n" * 20, "'y' is empty"),
        ("x,y\n", "some rows under it"),
        ("just some words\n", "at least two columns"),
        ("x;y\n" + "1.234;a\n950;b\n" * 20, "could be thousands or a decimal"),
        ("x;y\n" + "1.5;a\n2,5;b\n" * 20, "both decimal points and decimal commas"),
        ("x,y\n" + "1,a\n2,b\n" * 20 + "2,5,b\n", "line 42"),
        ("x,y\n" + "1,a\n2,b\n" * 2000, "over the limit"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused(tmp_path, monkeypatch, text, cause):
    monkeypatch.setattr(reading, "LARGEST_FILE", 10_000)
    with pytest.raises(NotmagicError, match=cause):
        problem_from(tmp_path, text)


def test_names_ids_and_constants_are_left_out_and_rows_without_a_target_counted(tmp_path):
    rows = [f"{n},person {n},7,{n % 5 + 0.5},{'' if n < 3 else n % 5 * 1.1}" for n in range(100)]
    problem = problem_from(tmp_path, "\n".join([",who,same,size,Y", *rows]))
    assert (problem.features, problem.rows, problem.rows_left_out, problem.target.classes) == (["size"], 97, 3, ())


def test_the_exam_rows_play_no_part_in_training():
    sheet = read_sheet(FOLDER / "titanic.csv")

    def weights():
        rng = np.random.default_rng(0)
        problem = prepare(sheet, "SURVIVED", rng)
        return problem, fit(problem, rng).weights

    problem, before = weights()
    assert problem.ranking[0][0] == "sex"
    for name in ("age", "fare"):
        sheet.columns[name].values[problem.parts[2]] = 1e6
    assert np.array_equal(weights()[1], before)


@pytest.mark.parametrize("target", ["species", "sex", "body_mass_g"])
def test_an_export_gives_the_same_predictions(tmp_path, target):
    rng = np.random.default_rng(0)
    problem = prepare(read_sheet(FOLDER / "penguins.csv"), target, rng)
    network = fit(problem, rng)
    assert (problem.score(network, problem.exam) > problem.baseline(problem.exam)) == bool(problem.target.classes)
    exporting.export(problem, network, tmp_path / "network.py")
    predict, (header, *rows) = runpy.run_path(tmp_path / "network.py")["predict"], rows_of("penguins")
    said = problem.target.decoded(network.predict(problem.exam.inputs))
    expected = [problem.target.classes[n] for n in said] if problem.target.classes else pytest.approx(said, rel=1e-4)
    assert [predict(dict(zip(header, rows[n], strict=True))) for n in problem.parts[2]] == expected
    with pytest.raises(NotmagicError, match="exists already"):
        exporting.export(problem, network, tmp_path / "network.py")


def test_a_smooth_curve_is_fitted_almost_down_to_its_noise(tmp_path):
    rng = np.random.default_rng(0)
    x, noise = rng.random((10, 5000)), rng.normal(size=5000)
    y = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4] + noise
    rows = (",".join(f"{value:.5f}" for value in row) for row in np.vstack([x, y]).T)
    problem = problem_from(tmp_path, "\n".join([",".join("abcdefghijy"), *rows]))
    assert problem.score(fit(problem, rng), problem.exam) < 1.12 * np.abs(noise[problem.parts[2]]).mean()


@pytest.mark.parametrize("name", ["titanic", "penguins"])
def test_a_bundled_table_is_the_same_as_its_file(name):
    np.testing.assert_equal(bundled(name).columns, read_sheet(FOLDER / f"{name}.csv").columns)


def test_an_export_tells_texts_apart_as_training_does(tmp_path):
    problem = problem_from(tmp_path, "\n".join(["dose,y", *["10²,low", "102,high"] * 50]))
    exporting.export(problem, fit(problem, np.random.default_rng(0)), tmp_path / "network.py")
    exported = runpy.run_path(tmp_path / "network.py")
    for text in ("10²", "102", "\uff11\uff10\uff12", " Cafe\u0301  Noir", "\u3000ﬁn"):
        assert exported["tidy"](text) == tidy_text(text)
    assert [exported["predict"]({"dose": dose}) for dose in ("10²", "102")] == ["low", "high"]


@pytest.mark.parametrize("cell", ["10²", "10⁶", "5½", "5 ⅓"])
def test_a_power_or_a_fraction_is_not_a_unit(cell):
    assert without_unit([cell, "7"]) == [cell, "7"]
    assert without_unit(["10 m²", "7"]) == ["10", "7"]
