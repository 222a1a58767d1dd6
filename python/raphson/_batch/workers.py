"""What a cluster's workers hold between passes: in memory while they have room, and otherwise in files.

Dask's own spilling starts only when memory is nearly full, and writes a value again each time that it is
read. A file here is written once. Dask holds its `Filed`, so it computes a lost one again, and a file that
it sends to another worker becomes a file there.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary, finalize

from raphson._batch.files import File, Filed, Folder, decode, remove, to_files
from raphson._extras import require

_distributed, _protocol = require("distributed", "dask"), require("distributed.protocol", "dask")

_USABLE = 0.6  # of a worker's limit; beyond it, Dask starts to spill
_WORKING_COPIES = 4  # what a task makes of its part
_LEAST_FILED = 2**16

_folders: dict[str, Path] = {}  # by the name of a fit
_spilled: WeakValueDictionary[int, Filed] = WeakValueDictionary()


class Keeper(_distributed.WorkerPlugin):  # type: ignore[misc, name-defined]
    """A worker's folder for one fit, whose `name` is in the keys of its tasks."""

    def __init__(self, name: str) -> None:
        self.name = name

    def setup(self, worker: Any) -> None:
        """Make the folder."""
        self._folder = Folder(worker.local_directory)
        self._worker, _folders[self.name] = worker, self._folder.path
        self._held: dict[Any, Filed] = {}

    def transition(self, key: Any, start: str, finish: str, **_: Any) -> None:
        """Keep a file for as long as the worker has its key, even if Dask spills its `Filed`."""
        if start == "memory":
            self._held.pop(key, None)
        arrived = finish == "memory" and self.name in str(key)
        if arrived and isinstance(value := self._worker.data.get(key), Filed):
            self._held[key] = value

    def teardown(self, worker: Any) -> None:
        """Delete the folder."""
        _folders.pop(self.name, None)
        self._folder.close()


class _Held(Filed):
    """Its files are this process's own."""

    def __init__(self, name: str, files: Sequence[File | None]) -> None:
        super().__init__(files)
        self.name = name

    def __getitem__(self, position: int) -> "Filed | None":
        return None if (file := self.files[position]) is None else _Held(self.name, [file])


def hold(name: str, values: list[Any]) -> list[Any] | Filed:
    """The values if this worker has room for them, or else their files."""
    worker, size = _distributed.get_worker(), require("dask.sizeof", "dask").sizeof(values)
    threads = worker.state.nthreads
    share = _distributed.system.MEMORY_LIMIT * threads / require("dask.system", "dask").CPU_COUNT
    room = _USABLE * (worker.memory_manager.memory_limit or share) - worker.monitor.get_process_memory()
    if size < _LEAST_FILED or _WORKING_COPIES * threads * size < room:
        return values
    return _own(name, to_files(_folders[name], values).files)


def _own(name: str, files: Sequence[File | None]) -> _Held:
    for file in filter(None, files):
        finalize(file, remove, file.path)
    return _Held(name, files)


def _serialize(held: _Held, context: Any = None) -> tuple[dict[str, Any], list[bytes]]:
    """Only what is sent has a context. What is spilled is on the disk already."""
    if not context:
        _spilled[id(held)] = held
        return {"spilled": id(held)}, []
    return {"name": held.name}, [b"" if file is None else file.path.read_bytes() for file in held.files]


def _deserialize(header: dict[str, Any], frames: list[Any]) -> Any:
    if "spilled" in header:
        return _spilled[header["spilled"]]
    if (folder := _folders.get(header["name"])) is None:  # the client
        return decode(frames[0])
    return _own(header["name"], [File(folder, [frame]) if len(frame) else None for frame in frames])


_protocol.register_serialization(_Held, _serialize, _deserialize)
