"""The package as a guest in a process: imports, levels, threads, forks, Ctrl-C, exit and memory."""

import ctypes
import json
import os
import re
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from numpy.testing import assert_array_equal

import raphson as rp
from cox_by_definition import simulate

TESTS = Path(__file__).parent
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork or timer signals")


def run(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | environment,
        cwd=TESTS,
        capture_output=True,
        text=True,
        timeout=120,
    )


def output_of(script, **environment):
    done = run("-c", textwrap.dedent(script), **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_arrays_need_only_numpy():
    script = """
        import sys
        import numpy as np
        before = set(sys.modules)
        import raphson as rp
        x = np.arange(20.0)
        for model in rp.cox, rp.aft:
            repr(model(np.sin(x), x + 1, x % 3 > 0, strata=x % 2).summary())
        loaded = {name.split(".")[0] for name in set(sys.modules) - before}
        print(*loaded - sys.stdlib_module_names - {"numpy"})
    """
    assert output_of(script) == "raphson"


@pytest.mark.parametrize("level", rp.build_info()["levels"])
def test_the_level_can_be_chosen(level):
    assert output_of("import raphson; print(raphson.build_info()['level'])", RAPHSON_LEVEL=level) == level


@pytest.mark.parametrize(
    "level", [level for level in rp.build_info()["levels"] if level != rp.build_info()["level"]]
)
def test_other_levels_give_the_right_answers(level):
    files = ["survival/test_cox_algebra.py", "survival/test_cox_hard_data.py"]
    done = run("-m", "pytest", "-q", "-p", "no:cacheprovider", *files, RAPHSON_LEVEL=level)
    assert done.returncode == 0, done.stdout


def test_an_unknown_level_is_refused():
    assert "levels available here" in run("-c", "import raphson", RAPHSON_LEVEL="x86-64-v9").stderr


def test_default_threads_follow_omp_num_threads(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert rp.build_info()["threads"] == 1


def test_outcomes_are_numbered_as_in_the_core():
    header = (TESTS.parent / "cpp/optimize/outcome.hpp").read_text()
    core = {name.upper(): int(number) for name, number in re.findall(r"(\w+) = (\d+),", header)}
    assert core == {outcome.name: outcome.value for outcome in rp.Outcome}


def test_fits_from_several_python_threads():
    cases = [simulate(seed, 20_000, 4) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        fits = list(pool.map(lambda case: rp.cox(**case, threads=2), cases))
    for fit, case in zip(fits, cases, strict=True):
        assert_array_equal(fit.coef, rp.cox(**case, threads=1).coef)


@posix
def test_fit_after_a_fork():
    script = """
        import os
        import raphson as rp
        from cox_by_definition import simulate
        case = simulate(1, 50_000, 4)
        parent = rp.cox(**case, threads=2)
        if os.fork() == 0:
            os._exit(int(rp.cox(**case, threads=2).loglik != parent.loglik))
        print(os.wait()[1])
    """
    assert output_of(script) == "0"


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_fit(threads):
    # Left alone, this fit takes minutes.
    script = f"""
        import signal
        from threading import Timer
        import raphson as rp
        from cox_by_definition import simulate
        case = simulate(1, 200_000, 2, times=20, strata=2)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        try:
            rp.cox(**case, ties="exact", threads={threads})
        except KeyboardInterrupt:
            print(rp.cox(**case, threads={threads}).success)
    """
    assert output_of(script) == "True"


@posix
@pytest.mark.parametrize(
    "call",
    [
        "linear_fit(laplacian(40), called)",
        "quadratic(laplacian(40), called)",
        "linear_fit(indefinite(1500), called, linear_solver='svd')",
        "quadratic(indefinite(1500), called, modification='eigenvalue')",
    ],
)
def test_ctrl_c_stops_a_factorisation(call):
    # Signals that arrive while the core does not poll are handled as one, at the next call of the function.
    script = f"""
        import signal
        from busy import *
        def called():
            handled.clear()
            signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
        def handle(*_):
            handled.append(1)
            if len(handled) == 8:
                signal.setitimer(signal.ITIMER_REAL, 0)
                raise KeyboardInterrupt
        handled = []
        signal.signal(signal.SIGALRM, handle)
        try:
            {call}
        except KeyboardInterrupt:
            print(linear_fit(np.eye(300), lambda: None, linear_solver="svd").success)
    """
    assert output_of(script) == "True"


@pytest.mark.parametrize(
    "start", ["Thread(target=repeat, args=[job], daemon=True).start()", "pool.apply_async(repeat, [job])"]
)
def test_exit_while_other_threads_fit(start):
    # The finaliser keeps the interpreter exiting until every thread has asked for the GIL, and then fits too.
    script = f"""
        import os, sys, time
        from multiprocessing.pool import ThreadPool
        from threading import Lock, Thread
        import busy
        def repeat(job):
            try:
                while True:
                    job()
            finally:
                os._exit(1)
        held = Lock()
        held.acquire()
        class Last:
            def __del__(self, wait=held.acquire, write=os.write):
                wait(timeout=0.3)  # on Windows, time.sleep fails this late
                write(1, b"%d" % self.fit().success)
        jobs = busy.every_kind_of_fit()
        sys.modules["last"] = Last()
        Last.fit = staticmethod(jobs[0])
        pool = ThreadPool(len(jobs))
        for job in jobs:
            {start}
        time.sleep(1)
        sys.exit(7)
    """
    done = run("-c", textwrap.dedent(script))
    assert (done.returncode, done.stdout, done.stderr) == (7, "1", "")


@pytest.mark.skipif(
    os.name != "posix" or not hasattr(ctypes.CDLL(None), "mallinfo2"),
    reason="needs glibc's count of the heap",
)
def test_repeated_calls_leak_nothing():
    done = run("leaks.py", "200", PYTHONMALLOC="malloc", GLIBC_TUNABLES="glibc.malloc.tcache_count=0")
    assert done.returncode == 0, done.stderr
    # The smallest block that malloc gives is 32 bytes.
    assert {name: kept for name, kept in json.loads(done.stdout).items() if kept > 16} == {}
