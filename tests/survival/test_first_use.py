"""The package imports each area on first use, and nothing that a user does can tell."""

import pickle
import subprocess
import sys

import pytest

import raphson as rp


def output_of(script, given=b""):
    return subprocess.run([sys.executable, "-c", script], input=given, capture_output=True, check=True).stdout


def test_a_fit_imports_only_its_own_area():
    modules = output_of("import sys, raphson; raphson.cox; print(*sys.modules)").split()
    assert b"raphson.survival.semiparametric" in modules
    assert not {b"raphson._compile", b"raphson.optimize.fitting", b"raphson.survival.additive"} & set(modules)


def test_every_public_name_is_listed_and_found():
    script = (
        "import raphson._compile.model, raphson as rp; assert set(rp.__all__) <= set(dir(rp));"
        "from raphson import *; print(compile.__module__, rp.compile is compile, models.__name__)"
    )
    assert output_of(script).split() == [b"raphson._compile.model", b"True", b"raphson.models"]
    with pytest.raises(AttributeError, match="no attribute 'coxph'"):
        rp.coxph  # noqa: B018


def test_a_pickle_opens_before_its_area_is_imported():
    stored = pickle.dumps(rp.kaplan_meier([1, 2, 3], [1, 1, 1]))
    assert float(output_of("import pickle, sys; print(pickle.load(sys.stdin.buffer).median())", stored)) == 2


def test_the_optimisers_module_needs_no_import_of_its_own():
    assert output_of("import raphson as rp; print(rp.optimize.minimize is rp.minimize)").split() == [b"True"]


def test_a_function_that_uses_the_package_can_be_sent_to_another_process():
    stored = pytest.importorskip("cloudpickle").dumps(lambda: rp.kaplan_meier([1, 2, 3], [1, 1, 1]).median())
    assert float(output_of("import pickle, sys; print(pickle.load(sys.stdin.buffer)())", stored)) == 2


def test_threads_may_be_the_first_to_use_any_names():
    script = (
        "import sys, raphson as rp; from concurrent.futures import ThreadPoolExecutor as Pool;"
        "sys.setswitchinterval(1e-5); names = rp.__all__;"
        "print(len(list(Pool(len(names)).map(lambda name: getattr(rp, name), names))))"
    )
    for _ in range(3):
        assert int(output_of(script)) == len(rp.__all__)
