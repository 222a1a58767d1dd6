"""Results that were stored in each format version still open, and give the same answers."""

import os
import pickle
import subprocess
import sys
import warnings
from enum import Enum
from importlib import import_module

import pytest

import raphson as rp
from raphson import _core
from raphson._data.scope import standard_names
from raphson._stored import FORMAT_VERSION, Stored
from raphson._summary import Tabular
from reference import assert_close
from stored.make import FOLDER, answers


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_sample_opens(version):
    sample = pickle.loads((FOLDER / f"version-{version}.pickle").read_bytes())
    assert len(sample) >= 16
    for name, (result, wanted) in sample.items():
        for found, values in zip(answers(name, result), wanted, strict=True):
            assert_close(found, values, 1e-9, 1e-11)


def extras(version):
    """The sample of formulas, estimators and small results."""
    sklearn = pytest.importorskip("sklearn")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sklearn.exceptions.InconsistentVersionWarning)
        return pickle.loads((FOLDER / f"version-{version}-extras.pickle").read_bytes())


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_formulas_estimators_and_small_results_open(version):
    sample = extras(version)
    from stored.make_extras import answers

    for name, (result, wanted) in sample.items():
        for copy in result, pickle.loads(pickle.dumps(result)):
            assert repr(copy)
            found = answers(name, copy)
            for key, values in wanted.items():
                assert_close(found[key], values, 1e-9, 1e-11)


def descendants(cls):
    """Those that are raphson's own."""
    own = {child for child in cls.__subclasses__() if child.__module__.startswith("raphson")}
    return own.union(*map(descendants, own))


def test_the_newest_samples_have_every_kind_of_result():
    sample = pickle.loads((FOLDER / f"version-{FORMAT_VERSION}.pickle").read_bytes())
    results = [result for result, _ in (*sample.values(), *extras(FORMAT_VERSION).values())]
    modules = rp, rp.metrics, rp.models, import_module("raphson.sklearn")
    public = {getattr(module, name) for module in modules for name in module.__all__}
    assert {result._kind for result in results if isinstance(result, Stored)} == set(Stored._kinds)

    arguments = {rp.Bounds, rp.LinearConstraint, rp.NonlinearConstraint, rp.CovariatePath, rp.Genotypes}
    classes = {cls for cls in public if isinstance(cls, type) and not issubclass(cls, Warning | Enum)}
    classes = (classes | descendants(Stored) | descendants(Tabular)) - arguments
    assert {cls for cls in classes if not any(isinstance(result, cls) for result in results)} == set()


def test_the_samples_have_every_transform_that_learns():
    pytest.importorskip("sklearn")
    from stored.make_extras import TRANSFORMS

    names = standard_names()
    assert set(TRANSFORMS) == {name for name in names if hasattr(names[name], "__is_stateful_transform__")}
    columns = extras(FORMAT_VERSION)["predicts cox"][0].names
    assert set(TRANSFORMS) <= {column.partition("(")[0] for column in columns}


@pytest.mark.parametrize("level", _core.levels)
def test_it_opens_on_each_instruction_level(level):
    code = "import test_stored; test_stored.test_the_sample_opens(1)"
    paths = os.pathsep.join([str(FOLDER.parent), *sys.path])
    subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"RAPHSON_LEVEL": level, "PYTHONPATH": paths},
        check=True,
    )


@pytest.mark.parametrize(
    "name",
    ["chi_squared\nChiSquaredTest", "inference\nContrast", "inference\nTermTests", "data.split\nEpisodes"],
)
def test_small_results_are_found_where_version_1_had_them(name):
    reference = f"craphson.survival.{name}\n.".encode()
    code = f"import pickle; print(pickle.loads({reference}).__name__)"
    found = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert found.stdout.split() == name.split()[1:]


def test_the_curves_of_version_1_open():
    pytest.importorskip("sklearn")
    from stored.make_curves import SAMPLE, answer

    sample = pickle.loads(SAMPLE.read_bytes())
    assert len(sample) == 4
    for name, (curves, wanted) in sample.items():
        assert_close(answer(name, curves), wanted, 1e-9, 1e-11)
        assert_close(answer(name, pickle.loads(pickle.dumps(curves))), wanted, 1e-9, 1e-11)


def test_a_robust_fit_of_version_1_without_rows_keeps_its_score_test():
    sample = pickle.loads((FOLDER / "version-1.pickle").read_bytes())
    slim, whole = sample["cox without data"][0], sample["cox"][0]
    assert slim.score_test.statistic > 0
    assert "The first two tests are robust" in repr(slim)
    assert "All three tests are robust" in repr(whole)
