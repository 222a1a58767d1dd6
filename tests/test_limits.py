"""The limits of containers and of `ulimit`, on mock control groups and in child processes."""

import os
import sys
from math import inf

import psutil
import pytest

import raphson as rp
from cox_by_definition import simulate
from raphson._limits import Limits, cgroup_limits, installed_bytes
from test_process import output_of

GIB = 2**30
V2 = "30 23 0:26 {root} {top} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
V1 = """\
33 32 0:30 {root} {top}/cpu,cpuacct rw,relatime - cgroup cgroup rw,cpu,cpuacct
35 32 0:32 {root} {top}/cpuset rw,relatime - cgroup cgroup rw,cpuset
36 32 0:33 {root} {top}/memory rw,relatime shared:9 - cgroup cgroup rw,memory
42 32 0:39 / {top}/unified rw,relatime - cgroup2 cgroup2 rw"""
IN_V1 = "4:memory:/pod/job\n3:cpuset:/\n2:cpu,cpuacct:/pod/job\n0::/"
UNLIMITED_V1 = "9223372036854771712"


def v1_cpu(folder, quota):
    return {f"cpu,cpuacct/{folder}cpu.cfs_quota_us": quota, f"cpu,cpuacct/{folder}cpu.cfs_period_us": 100000}


CASES = {
    "v2": ("0::/", V2, "/", {"cpu.max": "250000 100000", "memory.max": GIB}, (2.5, GIB)),
    "v2, no limits": ("0::/", V2, "/", {"cpu.max": "max 100000", "memory.max": "max"}, (inf, inf)),
    "v2, nested": (
        "0::/pod/job",
        V2,
        "/",
        {
            "pod/cpu.max": "50000 100000",
            "pod/memory.max": 4 * GIB,
            "pod/job/cpu.max": "max 100000",
            "pod/job/memory.max": GIB,
            "pod/other/memory.max": 1,
        },
        (0.5, GIB),
    ),
    "v2, a mount of another group": ("0::/job", V2, "/other", {"memory.max": GIB}, (inf, inf)),
    "v1, nested": (
        IN_V1,
        V1,
        "/",
        v1_cpu("pod/", 300000)
        | v1_cpu("pod/job/", -1)
        | {"memory/pod/memory.limit_in_bytes": GIB, "memory/pod/job/memory.limit_in_bytes": UNLIMITED_V1},
        (3, GIB),
    ),
    "v1, mounted at the group": (
        IN_V1,
        V1,
        "/pod/job",
        v1_cpu("", 200000)
        | {
            "memory/memory.limit_in_bytes": UNLIMITED_V1,
            "memory/memory.stat": f"cache 0\nhierarchical_memory_limit {GIB}",
        },
        (2, GIB),
    ),
}


@pytest.mark.skipif(os.name != "posix", reason="mounts are named by POSIX paths")
@pytest.mark.parametrize(("groups", "mounts", "root", "files", "expected"), CASES.values(), ids=CASES)
def test_control_groups(groups, mounts, root, files, expected, tmp_path):
    top = tmp_path / "control groups"
    for name, text in files.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(f"{text}\n")
    (tmp_path / "cgroup").write_text(f"{groups}\n")
    (tmp_path / "mountinfo").write_text(mounts.format(root=root, top=str(top).replace(" ", r"\040")) + "\n")
    assert cgroup_limits(str(tmp_path)) == expected


def test_a_system_without_control_groups(tmp_path):
    assert cgroup_limits(str(tmp_path)) == (inf, inf)


@pytest.mark.parametrize(("cpus", "threads"), [(0.2, 1), (2, 2), (2.5, 3), (100, 64), (inf, 64)])
def test_threads_follow_the_quota_and_the_affinity(cpus, threads, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.setattr("raphson._threads.address_space", lambda: inf)
    monkeypatch.setattr("raphson._threads.cgroup_limits", lambda: Limits(cpus, inf))
    assert rp.build_info()["threads"] == threads


def test_the_memory_of_the_machine():
    assert installed_bytes() == psutil.virtual_memory().total


def test_a_result_over_the_memory_limit_is_refused(monkeypatch):
    monkeypatch.setattr("raphson._memory.cgroup_limits", lambda: Limits(inf, GIB // 2))
    with pytest.raises(ValueError, match=r"would take 0\.9 GiB, and this process is limited to 0\.5;"):
        rp.cox(**simulate(1, 50, 2)).bootstrap(10**7)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize("kind", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_ulimit(kind):
    script = f"""
        import os, resource
        import pytest
        import raphson as rp
        from cox_by_definition import simulate
        fit = rp.cox(**simulate(1, 50, 2))
        alone = fit.bootstrap(1000, seed=1, threads=1).coef
        resource.setrlimit(resource.{kind}, (2**31, 2**31))
        os.sched_getaffinity = lambda pid: range(64)
        with pytest.raises(ValueError, match="this process is limited to 2;"):
            fit.bootstrap(10**8)
        print(rp.build_info()["threads"], (fit.bootstrap(1000, seed=1).coef == alone).all())
    """
    assert output_of(script, OMP_NUM_THREADS="", OPENBLAS_NUM_THREADS="1") == "8 True"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_batch_goes_on_when_no_thread_can_start():
    batch = """if True:
        import raphson as rp
        from cox_by_definition import simulate
        fit = rp.cox(**simulate(1, 500, 2))
        alone = fit.bootstrap(500, seed=1, threads=1).coef
        print((fit.bootstrap(500, seed=1, threads=4).coef == alone).all())
    """
    # A new process takes the size of each thread's stack from this limit, and none then fits.
    script = f"""
        import os, resource, sys
        for kind in resource.RLIMIT_STACK, resource.RLIMIT_AS:
            resource.setrlimit(kind, (2**31, resource.getrlimit(kind)[1]))
        os.execv(sys.executable, [sys.executable, "-c", {batch!r}])
    """
    assert output_of(script, OPENBLAS_NUM_THREADS="1") == "True"
