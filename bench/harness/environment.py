"""The hardware and the versions that a figure was measured with."""

import platform
import re
import subprocess
from importlib.metadata import version
from pathlib import Path

import raphson as rp
from harness.suite import Suite


def describe(suite: Suite) -> str:
    build = rp.build_info()
    versions = [
        f"raphson {build['version']} ({build['level']}, {build['compiler']})",
        f"Python {platform.python_version()}",
        *(f"{name} {version(name)}" for name in ("numpy", *suite.packages)),
        *([_r_versions(suite)] if suite.r_packages else []),
    ]
    return f"{_processor()}, {build['threads']} threads, {platform.system()}. {', '.join(versions)}."


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    pattern = r"cpu family\s*: (\d+)\n.*\nmodel name\s*: (.*)"  # a virtual machine's name alone says little
    model = re.search(pattern, cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[2]} (family {model[1]})" if model else platform.machine()


def _r_versions(suite: Suite) -> str:
    packages = ", 'and', ".join(
        f"'{name}', packageDescription('{name}')$Version" for name in suite.r_packages
    )
    code = f"cat('R', format(getRversion()), 'with', {packages})"
    return subprocess.check_output(["Rscript", "-e", code], text=True)
