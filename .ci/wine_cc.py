"""A C compiler for tests under Wine: runs the Linux command in its arguments, and waits as Wine cannot."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def linux(path):
    drive_c = os.environ["WINEPREFIX"] + "/drive_c"
    return str(path).replace("\\", "/").replace("C:", drive_c).replace("Z:", "")


folder = Path(tempfile.mkdtemp())
command, there = shlex.join(map(linux, sys.argv[1:])), shlex.quote(linux(folder))
script = f"cd {shlex.quote(linux(Path.cwd()))}; {command} 2>{there}/log; "
script += f"echo $? >{there}/part; mv {there}/part {there}/status"
(folder / "script").write_bytes(script.encode())
subprocess.run(["start.exe", "/unix", "/bin/sh", linux(folder / "script")], check=True)
deadline = time.monotonic() + 200
while not (folder / "status").exists() and time.monotonic() < deadline:
    time.sleep(0.1)
print((folder / "log").read_text(), file=sys.stderr)
sys.exit(int((folder / "status").read_text()))
