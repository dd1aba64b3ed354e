from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notmagic.lessons.errors import MoveError
from notmagic.lessons.formula import read_number, read_rule


@pytest.mark.parametrize(
    ("text", "at_16"),
    [
        ("2x", 32),
        ("2(age-14)", 4),
        ("2 × AGE − 1", 31),
        ("2 x age + 1", 33),
        ("age x 2", 32),
        ("2 x x", 32),
        ("x x 2 + 1", 33),
        ("1/4 x", 4),
        ("0,5x", 8),
        ("y = x + 1", 17),
        ("f(x) = x²", 256),
        ("-x^2", -256),
        ("2^3^2", 512),
        ("age times 2 plus 1", 33),
        ("IF age <= 16 THEN 1 ELSE 2", 1),
        ("if x < 3 then y = 1, otherwise y = 2", 2),
        ("1 if x > 3 and x < 9 else 2", 2),
        ("max(0,x-10)", 6),
        ("min(20,3x)", 20),
    ],
)
def test_rules_as_people_type_them(text, at_16):
    assert read_rule(text, ["age"])(16) == at_16


@pytest.mark.parametrize(
    ("text", "value"), [("1/4", 0.25), ("0,5", 0.5), ("−.5", -0.5), ("2 x 3", 6), ("0,125", 0.125), ("1,000,000", 1e6)]
)
def test_numbers_as_people_type_them(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/0", "divides by zero"),
        ("9^9^9", "too large"),
        ("1e999", "too large"),
        ("(-1)^0.5", "no value"),
        ("[/]", "no meaning"),
        ("(" * 10_000, "limit is 200"),
        ("__import__", "no meaning"),
        ("2 3", "out of place"),
        ("(x + 1", "brackets"),
        ("x +", "not finished"),
        ("1,000", "1000 or 1.000"),
        ("", "looks like"),
    ],
)
def test_nonsense_gets_its_cause(text, cause):
    with pytest.raises(MoveError, match=cause):
        read_rule(text, ["in"])(2)


PARTS = [*"x()+-*/^,.<=1290 ", "if ", " then ", " else ", "max(", "abs(", "e", "é", "\x00", "1e308"]


@given(st.lists(st.sampled_from(PARTS)).map("".join) | st.text())
def test_any_text_gives_a_finite_number_or_a_move_error(text):
    with suppress(MoveError):
        assert abs(read_rule(text, ["in"])(3)) <= 1e15
