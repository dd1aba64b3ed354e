import numpy as np
import pytest

from notmagic.engine.layers import search, students
from notmagic.engine.layers.pipeline import Layer, Pipeline, fitted
from notmagic.engine.layers.students import FIVE
from notmagic.engine.layers.table import Examples
from notmagic.engine.scores import mean_absolute_error


def test_the_age_formula():
    assert [round(students.age_formula(age), 2) for age in students.AGES] == [63.98, 65.16, 66.34, 66.83, 67.32]


def test_the_five_students():
    assert mean_absolute_error(students.FIVE_PREDICTIONS, FIVE.target) == pytest.approx(0.6)
    assert fitted(FIVE, [("age",)]).mean_error(FIVE) == pytest.approx(0)
    assert fitted(FIVE, [("colour",)]).mean_error(FIVE) == fitted(FIVE, [("gender",)]).mean_error(FIVE)


@pytest.mark.parametrize("seed", range(5))
def test_with_enough_students_colour_goes_and_the_rest_merge(seed):
    split = search.Split.of(students.made_up_class(np.random.default_rng(seed), 4000), 2000)
    assert {name for layer in search.choose_features(split) for name in layer} == {"age", "gender"}
    assert search.ranked_features(split)[-1][0] == "colour"
    shape = (("gender",), ("age",), ("colour",))
    assert [trial.layer for trial in search.prune(split, shape) if trial.spare] == [("colour",)]
    assert split.error([("gender", "age")]) < split.error(shape[:2])


def test_any_table_will_do_and_a_pair_is_found():
    rng = np.random.default_rng(0)
    soil, rain, wind = (rng.choice(["low", "high"], 400) for _ in range(3))
    crops = Examples.from_columns({"soil": soil, "rain": rain, "wind": wind}, (soil == rain) + rng.normal(0, 0.1, 400))
    assert [set(layer) for layer in search.choose_features(search.Split.of(crops, 200))] == [{"soil", "rain"}]


def test_the_error_carried_back_is_the_slope_of_the_squared_miss():
    rng = np.random.default_rng(0)
    layers = [Layer((name,), rng.normal(size=len(labels)), rng.normal()) for name, labels in FIVE.labels.items()]
    model, jim = Pipeline(66, tuple(layers)), FIVE[:1]
    for n, layer in enumerate(layers):
        moved = Pipeline(66, (*layers[:n], layer.nudged(jim.groups(layer.features)[0], 1e-6), *layers[n + 1 :]))
        fall = (model.mean_error(jim) ** 2 - moved.mean_error(jim) ** 2) / 2e-6
        assert model.errors(jim)[n + 1] == pytest.approx(fall, rel=1e-4)


def test_nudges_settle_where_the_direct_fit_does():
    pupils = students.made_up_class(np.random.default_rng(1), 50)
    direct = fitted(pupils, [("gender",), ("age",)])
    model = Pipeline(direct.base, (Layer(("gender",), np.zeros(2)), Layer(("age",), np.zeros(5))))
    for row in list(range(50)) * 80:
        model = model.taught(pupils[row : row + 1], 0.01)
    assert model.predict(pupils) == pytest.approx(direct.predict(pupils), abs=0.1)


def test_in_the_survey_sex_matters_far_more_than_age():
    split = search.Split.of(students.surveyed(np.random.default_rng(0)), 8000)
    assert len(split.training) + len(split.held_out) == 12_560
    shapes = [(), [("age",)], [("gender",)], [("gender", "age")]]
    errors = [split.error(shape) * students.CM_PER_INCH for shape in shapes]
    assert errors == pytest.approx([8.52, 8.41, 6.34, 6.23], abs=0.2)


@pytest.mark.parametrize("seed", range(6))
def test_layers_that_mirror_each_other_share_the_work(seed):
    class_ = students.made_up_class(np.random.default_rng(seed), 400)
    class_ = class_.with_feature("title", ("Miss", "Mr"), class_.codes["gender"])
    gender, _, _, title = fitted(class_, [(name,) for name in class_.labels]).layers
    assert gender.offsets == pytest.approx(title.offsets, abs=0.02)
