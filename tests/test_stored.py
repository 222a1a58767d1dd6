"""Results that were stored in each format version still open, and give the same answers."""

import os
import pickle
import subprocess
import sys

import pytest

from raphson import _core
from raphson._stored import FORMAT_VERSION, Stored
from reference import assert_close
from stored.make import FOLDER, answers


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_sample_opens(version):
    sample = pickle.loads((FOLDER / f"version-{version}.pickle").read_bytes())
    assert len(sample) >= 16
    for name, (result, wanted) in sample.items():
        for found, values in zip(answers(name, result), wanted, strict=True):
            assert_close(found, values, 1e-9, 1e-11)


def test_the_newest_sample_has_every_kind():
    sample = pickle.loads((FOLDER / f"version-{FORMAT_VERSION}.pickle").read_bytes())
    assert {result._kind for result, _ in sample.values() if isinstance(result, Stored)} == set(Stored._kinds)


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
